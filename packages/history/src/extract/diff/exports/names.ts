/** Exported names, each with its parameters if it is a function, and otherwise an empty string. */
export type Exports = Map<string, string>;

export interface ExportRules {
  /** Whether changed lines could touch an export. If they cannot, the file is not fetched. */
  hint: RegExp;
  find(code: string): Exports;
}

const MAX_PARAMETER_CHARS = 1000;

/** The list in brackets that starts at `from`, without what a formatter may change. */
export function parametersAt(code: string, from: number, followedBy?: RegExp): string {
  const text = code.slice(from, from + MAX_PARAMETER_CHARS);
  const open = /^ ?(?:<[^()]*>|\[[^()]*\])?\(/.exec(text)?.[0].length;
  if (!open) return "";
  for (let at = open, depth = 1; at < text.length; at++) {
    if (text[at] === "(") depth++;
    else if (text[at] === ")" && --depth === 0) {
      if (followedBy && !followedBy.test(text.slice(at + 1))) break;
      return `(${text.slice(open, at).replace(/[\s,;|'"()]/g, "")})`;
    }
  }
  return "";
}

/** The names that a list such as `a, b as c` brings into scope. */
export function listedNames(list: string): string[] {
  return list.split(",").flatMap((item) => /^[\w$]+$/.exec(item.trim().split(/\s+/).at(-1) ?? "")?.[0] ?? []);
}
