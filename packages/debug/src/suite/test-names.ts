import { type CommandResult, withoutPasses } from "@whytrail/workspace";

const IS_FILE = /^\S+\.(?:[cm]?[jt]sx?|py)$/;

/** The suites that a test is in, and last its own name. */
function nameParts(name: string): string[] {
  const parts = name
    .replace(/^(\w+) \([\w.]+\)$/, "$1")
    .split(/ [>›] |::/)
    .map((part) => part.trim());
  return parts.filter((part, at) => at === parts.length - 1 || !IS_FILE.test(part));
}

export const ownName = (name: string): string => nameParts(name).at(-1) ?? name;

/** Whether a name that a runner printed and one that a person or a model gave are the same test. Either may leave the outer suites out. */
export function isSameTest(printed: string, given: string): boolean {
  const withoutCase = given.endsWith("]") ? printed : printed.replace(/\[.*\]$/, "");
  const [one, other] = [nameParts(withoutCase), nameParts(given)];
  const shared = Math.min(one.length, other.length);
  return (
    one.slice(-shared).join("\n") === other.slice(-shared).join("\n") || one.join(" ") === other.join(" ")
  );
}

/** Whether a command failed, and in the test that was named, if one was and the runner tells. */
export function showsFailure({ passed, tests }: CommandResult, test: string | undefined): boolean {
  if (passed || !test || !tests?.passed || tests.failing.length < Math.max(1, tests.failed)) return !passed;
  return tests.failing.some((name) => isSameTest(name, test));
}

/** Those of the failing tests that a report names. */
export function testsNamedIn(report: string, failing: readonly string[]): string[] {
  const text = withoutPasses(report);
  const isNamed = (name: string): boolean => {
    const own = name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
    // A plain word or two may be in any sentence, so those count only where a runner or a quotation would put them.
    const isPlain = /^[A-Za-z][a-z]*(?: [a-z]+)?$/.test(name);
    const pattern = isPlain
      ? String.raw`(?:^[ \t]*|[^\p{L}\s] ?)${own}(?:[:"'\x60”]| \(|[ \t]*\r?$)`
      : String.raw`(?<![\p{L}\p{N}_])${own}(?![\p{L}\p{N}_])`;
    return new RegExp(pattern, "mu").test(text);
  };
  const named = failing.filter((name) => isNamed(ownName(name)));
  // Tests in different suites may share a name.
  const whole = named.filter((name) => nameParts(name).every((part) => text.includes(part)));
  return named.filter(
    (name) => whole.includes(name) || !whole.some((other) => ownName(other) === ownName(name)),
  );
}
