import { sourceLanguageFor } from "@whytrail/extract";
import { weakenedDoctests } from "./doctests.ts";
import { fileName, isTestFile } from "./paths.ts";
import { changesRunner } from "./runner-config.ts";
import { checkingScripts, parsePackageJson, scriptsNamedBy } from "./scripts.ts";
import { weakenedInlineTests, weakenedTestCode } from "./test-code.ts";
import { weakenedTestData } from "./test-data.ts";
import type { FileBeforeAndAfter, Weakening, WeakeningFinding, WeakeningOptions } from "./types.ts";

const MAX_PER_FILE = 10;
const DATA = /\.(?:json[c5]?|ya?ml|toml|ini|cfg|html?|xml|s?css|sql)$/;
const PROSE = /^(?:readme|license|changelog)\b|^\.gitignore$/i;

const withUnixNewlines = (text: string | undefined): string | undefined => text?.replace(/\r\n?/g, "\n");

function judgeFile(
  change: FileBeforeAndAfter,
  commands: string[],
  scripts: ReadonlySet<string>,
): WeakeningFinding[] {
  const { path, before, after } = change;
  const name = fileName(path);
  const language = sourceLanguageFor(name);
  const isTest = isTestFile(path);
  const changedRunner = changesRunner(change, commands, !isTest && scripts.has(path));
  if (changedRunner) return [{ kind: "changed-command", detail: "it changes how the tests are run" }];
  if (changedRunner === false || PROSE.test(name)) return [];
  if (!isTest) {
    const inline = language ? weakenedInlineTests(before ?? "", after ?? "", language) : [];
    return [...inline, ...weakenedDoctests(path, before ?? "", after ?? "")];
  }
  if (after === undefined) return [{ kind: "deleted-test", detail: "the file was deleted or renamed" }];
  if (language && !DATA.test(name)) return weakenedTestCode(before ?? "", after, language);
  return before === undefined ? [] : weakenedTestData(path, before, after);
}

/**
 * The ways in which a change could make tests pass without the code being right. Tests may only grow: whatever
 * they held must still be there and still run. A rename is given as a deletion and an addition.
 */
export function findWeakening(changes: FileBeforeAndAfter[], options: WeakeningOptions = {}): Weakening[] {
  const files = changes.map(({ path, before, after }) => ({
    path,
    before: withUnixNewlines(before),
    after: withUnixNewlines(after),
  }));
  const commands = (options.commands ?? []).flatMap((command) => command ?? []);
  const manifest =
    files.find(({ path }) => path === "package.json")?.before ??
    withUnixNewlines(options.read?.("package.json"));
  const called = checkingScripts(parsePackageJson(manifest), commands).values();
  const scripts = new Set([...commands, ...called].flatMap(scriptsNamedBy));
  return files
    .filter(({ before, after }) => before !== after)
    .flatMap((file) =>
      judgeFile(file, commands, scripts)
        .slice(0, MAX_PER_FILE)
        .map((finding) => ({ path: file.path, ...finding })),
    );
}
