// Lines are matched anywhere in a message: a squash leaves them in the middle, and `merge --squash` indents them.
const ID = "[0-9a-f]{8}[0-9a-f-]{0,56}";
const TRAILER = new RegExp(`^[ \\t]*Context-(Id|Refs):[ \\t]*(${ID}(?:[ \\t,]+${ID})*)[ \\t\\r,]*$`, "i");
const ANY_TRAILER = /^(?:[A-Za-z][\w-]*: |BREAKING CHANGE: |\(cherry picked from commit )/;

/** Two ids fit commitlint's 100 columns. */
const REFS_PER_LINE = 2;

export interface Trailers {
  ids: string[];
  refs: string[];
}

function parseLine(line: string): { isId: boolean; values: string[] } | undefined {
  const [, name, list] = (line.length < 4096 && TRAILER.exec(line)) || [];
  const values = list?.toLowerCase().split(/[ \t,]+/);
  return values && { isId: name?.length === 2, values };
}

/** The ids that a message names, in lower case. */
export function readTrailers(message: string): Trailers {
  const lines = message.split("\n").flatMap((line) => parseLine(line) ?? []);
  const values = (isId: boolean): string[] =>
    lines.flatMap((line) => (line.isId === isId ? line.values : []));
  return { ids: values(true), refs: values(false) };
}

export function withoutTrailers(message: string): string {
  const kept: string[] = [];
  let afterRemoval = false;
  for (const line of message.split("\n")) {
    if (parseLine(line)) {
      afterRemoval = true;
      continue;
    }
    // A paragraph that held only our trailers takes its blank line with it.
    if (afterRemoval && isBlank(line) && kept.length > 0 && isBlank(kept.at(-1))) kept.pop();
    kept.push(line);
    afterRemoval = false;
  }
  return kept.join("\n");
}

/** The message with exactly these trailers. One that already has them is returned as it is. */
export function withTrailers(message: string, id: string, refs: readonly string[]): string {
  const present = readTrailers(message);
  if (present.ids.join() === id.toLowerCase() && present.refs.join() === refs.join().toLowerCase())
    return message;
  const rest = withoutTrailers(message);
  // In an empty message the trailer would become the subject.
  if (isBlank(rest)) return rest;
  const lines = [`Context-Id: ${id}`];
  for (let at = 0; at < refs.length; at += REFS_PER_LINE) {
    lines.push(`Context-Refs: ${refs.slice(at, at + REFS_PER_LINE).join(", ")}`);
  }
  const ended = rest.endsWith("\n") ? rest : `${rest}\n`;
  return `${ended}${needsGap(ended) ? "\n" : ""}${lines.join("\n")}\n`;
}

// Not `trim`: a message is handled as latin1, where a byte of a UTF-8 character can look like white space.
const isBlank = (text = ""): boolean => !/[^ \t\r\n]/.test(text);

/** Git reads trailers from the last paragraph alone, so ours join any that are there. */
function needsGap(message: string): boolean {
  const lines = message.split("\n").slice(0, -1);
  const gap = lines.findLastIndex(isBlank);
  if (gap === lines.length - 1) return false;
  const last = lines.slice(gap + 1);
  const isSignedOff = last.some((line) => line.startsWith("Signed-off-by: "));
  const isBlock = last.every((line, at) => ANY_TRAILER.test(line) || (at > 0 && /^[ \t]/.test(line)));
  return gap < 0 || !(isBlock || isSignedOff);
}
