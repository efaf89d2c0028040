import { git } from "./run.ts";

/** Git config values whose keys match `pattern`. Keys are lower case but for the subsection; the last value wins. */
export async function readGitConfig(cwd: string, pattern: string): Promise<Map<string, string>> {
  const output = await git(cwd, ["config", "-z", "--get-regexp", pattern], { okCodes: [1] });
  return new Map(
    output
      .split("\0")
      .filter(Boolean)
      .map((record) => {
        const end = record.indexOf("\n");
        // A key without a value means true.
        return end < 0 ? [record, "true"] : [record.slice(0, end), record.slice(end + 1)];
      }),
  );
}

export function isOn(value: string | undefined, byDefault: boolean): boolean {
  return value === undefined ? byDefault : !/^(false|no|off|0|)$/i.test(value);
}
