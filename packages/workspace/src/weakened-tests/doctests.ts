import type { WeakeningFinding } from "./types.ts";

/** A Python example is a prompt and the output below it. A Rust one is a fenced block in a doc comment. */
const EXAMPLES: Record<string, RegExp> = {
  py: /^[ \t]*>>> .*(?:\n[ \t]*(?!>>> |"""|''')\S.*)*/gm,
  rs: /^[ \t]*\/\/[/!] ?```.*\n(?:[ \t]*\/\/[/!].*\n)*?[ \t]*\/\/[/!] ?```/gm,
};
const NOT_RUN = /^.*```.*\b(?:text|ignore|toml|json|sh|bash|console)\b/;

/** The examples in a source file's documentation that are no longer there as they were. */
export function weakenedDoctests(path: string, before: string, after: string): WeakeningFinding[] {
  const pattern = EXAMPLES[/\.(py|rs)$/.exec(path)?.[1] ?? ""];
  if (!pattern) return [];
  const examples = (text: string): string[] =>
    (text.match(pattern) ?? []).map((example) => example.replace(/^[ \t]+|\s*(?:"""|''')$/gm, ""));
  const kept = new Set(examples(after));
  return examples(before)
    .filter((example) => !kept.has(example) && !NOT_RUN.test(example))
    .map((example) => ({
      kind: "changed-test",
      detail: `a doctest was changed or removed: ${example.replaceAll("\n", " ").slice(0, 120)}`,
    }));
}
