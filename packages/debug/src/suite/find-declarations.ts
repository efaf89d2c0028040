import { isTestFile, type Workspace } from "@whytrail/workspace";
import { ownName } from "./test-names.ts";

/** `git grep` finds the lines that may begin a test with the first pattern. The second reads the test's name from each. */
const MAY_DECLARE = "(it|test|specify)[.a-zA-Z]*[( ] *[\"'`]|(def|func|fn) [Tt]est";
const DECLARES =
  /\b(?:it|test|specify)(?:\.\w+)*[( ] *(["'`])(?<title>(?:\\.|[^\\])+?)\1|\b(?:def|func|fn) (?<id>[Tt]est\w+)/g;

const unescaped = (text: string): string => text.replace(/\\(["'`])/g, "$1");

/** The tests whose names stand anywhere in a text, of those that the tree's test files plainly declare. */
export async function findTitlesInText(workspace: Workspace, tree: string, text: string): Promise<string[]> {
  const titles = (await workspace.grep(tree, [MAY_DECLARE], "pattern"))
    .filter(({ path }) => isTestFile(path))
    .flatMap(({ line }) => [...line.matchAll(DECLARES)])
    .map(({ groups }) => unescaped(groups?.title ?? groups?.id ?? ""));
  return [...new Set(titles)].filter((title) => text.includes(title));
}

/** For each test, the test files that its name gives, or else that hold the name as a string or a function. */
export async function filesDeclaring(
  workspace: Workspace,
  tree: string,
  tests: readonly string[],
): Promise<Map<string, string[]>> {
  // Go puts a subtest after a slash, and pytest a case in brackets.
  const written = (test: string): string => ownName(test).replace(/^([Tt]est\w+)[/[].*/, "$1");
  // A quote within a name may be escaped in the file.
  const pieces = tests.flatMap((test) => /[^"'`\0\n]+/.exec(written(test))?.[0] ?? []);
  const lines = (await workspace.grep(tree, pieces, "text")).filter(({ path }) => isTestFile(path));
  const found = new Map<string, string[]>();
  for (const test of tests) {
    const own = written(test);
    const forms = [`"${own}"`, `'${own}'`, `\`${own}\``, ` ${own}(`];
    const [first = ""] = test.split(/ > |::/);
    const isFile = /^[\w@][\w@./-]*\.\w+$/.test(first) && isTestFile(first);
    const holders = lines.filter(({ line }) => forms.some((form) => unescaped(line).includes(form)));
    const isGiven = isFile && (await workspace.read(tree, first)) !== undefined;
    found.set(test, isGiven ? [first] : [...new Set(holders.map(({ path }) => path))]);
  }
  return found;
}
