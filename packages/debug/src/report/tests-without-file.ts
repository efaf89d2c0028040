import { RUNNERS, withoutPasses } from "@whytrail/workspace";
import type { DebugContext } from "../context.ts";
import type { FailingFile } from "../judge-results/classify-report.ts";
import { filesDeclaring, findTitlesInText } from "../suite/find-declarations.ts";
import { isSameTest, ownName, testsNamedIn } from "../suite/test-names.ts";

export interface NamedFile extends FailingFile {
  /** The report has these names, but not as failures, so they may be there by chance. */
  isGuess?: boolean;
}

const { nodeTest, unittest, cargo, go } = RUNNERS;
/** How runners say that a test failed without naming its file. Mocha's `1)` could be any list. */
const FAILED = [nodeTest, unittest, cargo, go]
  .flatMap(({ failing }) => failing)
  .concat(/^[✖✕×] (.+?) \(?[\d.]+ ?ms\)?$/, /^● (.+ › .+)$/);
/** A title in more files than this, such as "works", tells nothing when it is in a sentence. */
const MAX_GUESSES = 3;

/** The name must be quoted or marked, since a sentence such as "login fails without a password" may match a title by chance. */
function saysFailed(line: string, name: string): boolean {
  const [before = "", after] = line.split(name);
  if (after === undefined) return false;
  const isSetOff = /["'`“]$/.test(before) || /^[Tt]est[A-Z_]\w*$/.test(name);
  return /^\s*[✖✕×●] $/.test(before) || (isSetOff && /\bfail/i.test(`${before} ${after}`));
}

/**
 * The files of the tests that a report names without a file, and that have not been seen to fail. `lost` are those
 * that a runner's line in it gives as failing, and that no file declares.
 */
export async function findTestsNamedWithoutFile(
  { workspace }: DebugContext,
  report: string,
  known: readonly string[],
): Promise<{ files: NamedFile[]; lost: string[] }> {
  const { tree } = workspace.start;
  const text = withoutPasses(report);
  const lines = text.split(/\r?\n/).filter((line) => line.length <= 600);
  const marked = lines.flatMap((line) => FAILED.flatMap((pattern) => pattern.exec(line.trim())?.[1] ?? []));
  const titles = testsNamedIn(text, await findTitlesInText(workspace, tree, text));
  // "adds tax" is in the report whenever "adds tax to shipping" is.
  const all = [...new Set([...marked, ...titles])];
  const longer = (title: string) => [...all, ...known].filter((one) => one !== title && one.includes(title));
  const standsAlone = (title: string): boolean =>
    longer(title)
      .reduce((rest, one) => rest.replaceAll(one, ""), text)
      .includes(title);
  const names = all.filter((name) => standsAlone(name) && !known.some((test) => isSameTest(test, name)));
  const files = new Map<string, NamedFile>();
  const lost: string[] = [];
  for (const [name, paths] of await filesDeclaring(workspace, tree, names)) {
    if (paths.length === 0 && marked.includes(name)) lost.push(name);
    const isSaid = marked.includes(name) || lines.some((line) => saysFailed(line, name));
    if (!isSaid && paths.length > MAX_GUESSES) continue;
    for (const path of paths) {
      const file = files.get(path) ?? { path, names: [], isGuess: true };
      files.set(path, { path, names: [...file.names, ownName(name)], isGuess: !!file.isGuess && !isSaid });
    }
  }
  return { files: [...files.values()], lost };
}
