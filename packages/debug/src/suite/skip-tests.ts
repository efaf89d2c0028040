import type { Workspace } from "@whytrail/workspace";
import { ownName } from "./test-names.ts";

/** How a language begins a test, and what to put there so that no runner runs it. */
const LANGUAGES = [
  {
    file: /\.[cm]?[jt]sx?$/,
    begins: /(?<![\w.$])(?:it|test|specify)(?=\(\s*(["'`])(?<name>(?:\\.|[^\\\n])*?)\1\s*,)/g,
    skipped: "$&.skip",
  },
  { file: /\.py$/, begins: /\bdef (?=(?<name>test\w*)\()/g, skipped: "$&_" },
  { file: /_test\.go$/, begins: /^func (?=(?<name>(?:Test|Example)\w*)\()/gm, skipped: "$&_" },
  {
    file: /\.rs$/,
    begins: /#\[(?:\w+::)?test\b.*?\](?=\s*(?:#\[.*\]\s*)*(?:pub )?(?:async )?fn (?<name>\w+)\()/g,
    skipped: "$& #[ignore]",
  },
];

/** A file's text with the test skipped: one version for each place that declares a test of that name. */
export function skippedVersions(path: string, text: string, name: string): string[] {
  const language = LANGUAGES.find(({ file }) => file.test(path));
  if (!language) return [];
  return [...text.matchAll(language.begins)]
    .filter(({ groups }) => groups?.name?.replace(/\\(["'`])/g, "$1") === name)
    .map(
      ({ 0: found, index }) =>
        text.slice(0, index) + found.replace(found, language.skipped) + text.slice(index + found.length),
    );
}

/**
 * The tree with just these tests skipped. Null unless each is plainly declared in one place. One case of a table is
 * not, and to skip the table would hide its other cases.
 */
export async function withTestsSkipped(
  workspace: Workspace,
  tree: string,
  tests: readonly string[],
  output: string,
): Promise<string | null> {
  const texts = new Map<string, string>();
  for (const test of tests) {
    const name = ownName(test);
    // A quote within a name may be escaped in the file.
    const lines = await workspace.grep(tree, /[^"'`\0\n]+/.exec(name) ?? [], "text");
    const places: { path: string; text: string }[] = [];
    for (const path of new Set(lines.map((line) => line.path))) {
      const text = texts.get(path) ?? (await workspace.read(tree, path)) ?? "";
      places.push(...skippedVersions(path, text, name).map((version) => ({ path, text: version })));
    }
    const [place] =
      [test, output]
        .map((clue) => (places.length > 1 ? places.filter(({ path }) => clue.includes(path)) : places))
        .find((meant) => meant.length === 1) ?? [];
    if (!place) return null;
    texts.set(place.path, place.text);
  }
  return texts.size > 0 ? workspace.rewrite(tree, texts) : null;
}
