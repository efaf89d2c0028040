import type { Spelling } from "./apis.ts";
import type { Source } from "./source.ts";

const AROUND = 120;
/** Code that names an algorithm in order to keep it out. */
const REFUSES =
  /[=!]==? ?["']$|\bcase ["']$|weak|insecure|forbid|banned|den(?:y|ied)|block|disallow|unsupported|deprecated|reject/i;

function isAlgorithmUsed({ code, uncommented }: Source, start: number, end: number): boolean {
  const before =
    uncommented
      .slice(Math.max(0, start - AROUND), start)
      .split("\n")
      .at(-1) ?? "";
  const after = uncommented.slice(end, end + AROUND);
  if (REFUSES.test(before) || /^[a-z\d_]/i.test(after)) return false;
  if (code[start] === " ") {
    // The whole string is its name, as in "aes-128-ecb", and is handed to something.
    const isHanded =
      /(?:[(,]|(?:alg|hash|digest|cipher|method)\w*["']?(?:: \S+)? ?[:=]) ?\[?["'](?:\w{1,6}[-/]){0,2}$/i;
    return (
      isHanded.test(before) &&
      /^(?:[-/]\w{1,12})?["'](?!\s?:)/.test(after) &&
      !/\b(?:log|print|get)\w*[.(]/i.test(before)
    );
  }
  if (
    /(?:MODE_|SigningMethod|\bNew|\b(?:hashlib|hashes|crypto\w*|modes|algorithms?)(?:\.|::))$/i.test(before)
  )
    return true;
  return (
    !/[\w$]$|\b(?:def|function|fn|func) $/.test(before) &&
    /^(?:\(|\.\w|::)/.test(after) &&
    (after[0] === "(" || !before.endsWith("."))
  );
}

function isInQuery({ code, uncommented }: Source, start: number): boolean {
  const around = uncommented.slice(Math.max(0, start - 4 * AROUND), start + AROUND);
  return code[start] === " " && /\b(?:SELECT|INSERT|UPDATE|DELETE|CREATE|ALTER|LIMIT)\b/.test(around);
}

/** Where a file uses an API or an algorithm. Its name in a comment, in prose or in a longer name is no use. */
export function findUses(source: Source, { pattern, kind }: Spelling): number[] {
  // Rust keeps a file's tests at its end.
  const tests = source.language === "rust" ? source.code.search(/^#\[cfg\(test\)\]\s+mod \w+ \{/m) : -1;
  const text = (kind === "api" ? source.code : source.uncommented).slice(0, tests < 0 ? undefined : tests);
  return [...text.matchAll(new RegExp(pattern, kind === "algorithm" ? "gi" : "g"))]
    .filter(({ 0: match, index }) => {
      if (kind === "algorithm") return isAlgorithmUsed(source, index, index + match.length);
      if (kind === "sql") return source.language === "sql" || isInQuery(source, index);
      // A method of this name that is being defined.
      const line =
        text
          .slice(Math.max(0, index - AROUND), index)
          .split("\n")
          .at(-1) ?? "";
      const rest = text.slice(index + match.length, index + match.length + AROUND);
      return !(
        match.endsWith("(") &&
        /^\s*(?:async |static |func \(.*\) )?$/.test(line) &&
        /^[^()\n]*\)[^()\n;=]*\{/.test(rest)
      );
    })
    .map(({ index }) => index);
}
