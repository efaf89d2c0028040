/** Something in a text that opens like a JSON object. */
export interface JsonSpan {
  start: number;
  end: number;
  /** Undefined when it is not JSON, or gives a key twice. */
  value: object | undefined;
  /** Why it has no value. */
  fault?: string;
}

const MAX_DEPTH = 64;
const CONTROLS: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };

const MAX_FRAGMENTS = 20;

/** The outermost objects of a text. One that never ends is a fragment in the prose, unless it opens with one of `keys`. */
export function scanObjects(text: string, keys: readonly string[]): JsonSpan[] {
  const opening = /\{(?=\s*(?:"(\w*)|\}))/g;
  const spans: JsonSpan[] = [];
  let fragments = 0;
  for (let found = opening.exec(text); found; found = opening.exec(text)) {
    const span = readObject(text, found.index);
    if (span) {
      spans.push(span);
      opening.lastIndex = span.end;
    } else if (found.index === 0 || keys.includes(found[1] ?? "") || ++fragments > MAX_FRAGMENTS) {
      const fault = `its JSON is cut off, or over ${MAX_DEPTH} levels deep`;
      return [...spans, { start: found.index, end: text.length, value: undefined, fault }];
    }
  }
  return spans;
}

/** It mends only slips that leave no doubt: a trailing comma, and a line break or a stray backslash in a string. */
function readObject(text: string, start: number): JsonSpan | undefined {
  const tokens = /\s*("[^"\\]*(?:\\.[^"\\]*)*"|[{}[\],:]|[^\s"{}[\],:]+)/sy;
  const parts: string[] = [];
  const keys: Set<string | undefined>[] = [];
  let isAmbiguous = false;
  tokens.lastIndex = start;
  do {
    const token = tokens.exec(text)?.[1];
    if (token === undefined) return undefined;
    if ((token === "{" || token === "[") && keys.push(new Set()) > MAX_DEPTH) return undefined;
    if (token === "}" || token === "]") {
      keys.pop();
      if (parts.at(-1) === "," && !["{", "["].includes(parts.at(-2) ?? "")) parts.pop();
    }
    if (token === ":") {
      isAmbiguous ||= keys.at(-1)?.has(parts.at(-1)) ?? false;
      keys.at(-1)?.add(parts.at(-1));
    }
    parts.push(token.startsWith('"') ? repairString(token) : token);
  } while (keys.length > 0);
  const value = isAmbiguous ? undefined : tryParse(parts.join(" "));
  const fault = isAmbiguous ? "its JSON gives a key twice" : "its object is not valid JSON";
  return { start, end: tokens.lastIndex, value, ...(!value && { fault }) };
}

function repairString(string: string): string {
  return string.replace(/\\(?:["\\/bfnrt]|u[\da-fA-F]{4}|')?|[\n\r\t]/g, (found) => {
    if (found === "\\'") return "'";
    return found === "\\" ? "\\\\" : (CONTROLS[found] ?? found);
  });
}

function tryParse(json: string): object | undefined {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}
