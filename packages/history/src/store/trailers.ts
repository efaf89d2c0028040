// Lines are matched anywhere in a message: a squash leaves them in the middle, and `merge --squash` indents them.
const ID = "[0-9a-f]{8}[0-9a-f-]{0,56}";
const TRAILER = new RegExp(`^[ \\t]*Context-(Id|Refs):[ \\t]*(${ID}(?:[ \\t,]+${ID})*)[ \\t\\r,]*$`, "i");
const ANY_TRAILER = /^(?:[A-Za-z\d][\w-]*[ \t]*:(?!\/\/)|BREAKING CHANGE: )/;
/** Git's own lines, and other tools', whose keys have a hyphen. Each makes its paragraph a footer, whatever else is in it. */
const TOOLS_TRAILER = /^(?:(?!Context-Id)[A-Z][A-Za-z\d]*(?:-[A-Za-z\d]+)+: |\(cherry picked from commit )/;
const SIGN_OFF = "Signed-off-by: ";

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
  return addToFooter(rest, lines);
}

/** The message as `git commit -s` leaves it. */
export function withSignOff(message: string, person: string): string {
  const line = `${SIGN_OFF}${person}\n`;
  const hasFooter = footerStart(message.split("\n").slice(0, -1)) !== undefined;
  return hasFooter && message.endsWith(`\n${line}`) ? message : `${message}${hasFooter ? "" : "\n"}${line}`;
}

// Not `trim`: a message is handled as latin1, where a byte of a UTF-8 character can look like white space.
const isBlank = (text = ""): boolean => !/[^ \t\r\n]/.test(text);

/** Tools read trailers from the last paragraph alone, so ours join any that are there. A sign-off stays last. */
function addToFooter(message: string, trailers: readonly string[]): string {
  const all = message.split("\n");
  const lines = all.slice(0, all.findLastIndex((line) => !isBlank(line)) + 1);
  const start = footerStart(lines);
  if (start === undefined) return [...lines, "", ...trailers, ""].join("\n");
  const signed = lines.findIndex((line, at) => at >= start && line.startsWith(SIGN_OFF));
  return [...lines.toSpliced(signed < 0 ? lines.length : signed, 0, ...trailers), ""].join("\n");
}

function footerStart(lines: readonly string[]): number | undefined {
  const start = lines.findLastIndex(isBlank) + 1;
  const last = lines.slice(start);
  const isFooter =
    last.some((line) => TOOLS_TRAILER.test(line)) ||
    last.every((line, at) => ANY_TRAILER.test(line) || (at > 0 && /^[ \t]/.test(line)));
  return isFooter && lines.slice(0, start).some((line) => !isBlank(line)) ? start : undefined;
}
