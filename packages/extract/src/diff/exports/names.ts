/** Exported names, each with its parameters if it is a function, and otherwise an empty string. */
export type Exports = Map<string, string>;

export interface ExportRules {
  /** Whether changed lines could touch an export. If they cannot, the file is not fetched. */
  hint: RegExp;
  find(code: string): Exports;
}

const MAX_PARAMETER_CHARS = 1000;

/** Type parameters, then brackets nested at most three deep, then what follows. */
const PARAMETERS = /^ ?(?:<[^()]*>|\[[^()]*\])?\(((?:[^()]|\((?:[^()]|\([^()]*\))*\))*)\)( ?=>|:)?/;

/** The list in brackets that starts at `from`, without what a formatter may change. */
export function parametersAt(code: string, from: number, isArrow = false): string {
  const match = PARAMETERS.exec(code.slice(from, from + MAX_PARAMETER_CHARS));
  // After `=`, brackets hold parameters only if an arrow or a return type follows.
  return match?.[1] === undefined || (isArrow && !match[2])
    ? ""
    : `(${match[1].replace(/[\s,;|'"()]+/g, "")})`;
}

/** The names that a list such as `a, b as c` brings into scope. */
export function listedNames(list: string): string[] {
  return list.split(",").flatMap((item) => /^[\w$]+$/.exec(item.trim().split(/\s+/).at(-1) ?? "")?.[0] ?? []);
}
