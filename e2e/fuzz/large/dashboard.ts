import { showCommit } from "../../../apps/web/src/lib/diff/commit.ts";
import { type PathContent, showPath } from "../../../apps/web/src/lib/files/show.ts";
import { pageOfRuns } from "../../../apps/web/src/lib/runs/list.ts";
import { startRun } from "../../../packages/engine/src/actions/start.ts";
import { findRunHome } from "../../../packages/engine/src/storage/home.ts";
import { waitForRun } from "../../../packages/engine/src/storage/watch.ts";
import { reviewKind } from "../../../packages/review/src/kind.ts";
import { id, line } from "../../../packages/search/src/fixtures/repo.ts";
import { inProcessLauncher } from "../../../packages/testing/src/launcher.ts";
import { commitAll, filesOf, inRepo, KB, type Limit, linesOf, list, MB } from "./limit.ts";

type Files = (size: number) => Record<string, string>;

/** Nothing when the first page has all. Asked for a later one, a page gives the last, so the second has the rest. */
const paged = (files: Files, path: string, count: (content: PathContent) => number, wantsDecisions = false) =>
  inRepo(async (size, project, repo) => {
    commitAll(project, [["a", files(size)]]);
    const on = async (page: number) => count((await showPath(repo, { path, wantsDecisions, page })).content);
    return (await on(1)) < size && `${await on(1)} and ${await on(2)}`;
  });

const shownLines = (content: PathContent): string[] =>
  content.is === "lines" ? content.blocks.flatMap(({ lines }) => lines) : [];

const file = (text: (size: number) => string, told: (content: PathContent) => string | false) =>
  inRepo(async (size, project, repo) => {
    commitAll(project, [["a", { "a.txt": text(size) }]]);
    return told((await showPath(repo, { path: "a.txt", wantsDecisions: false, page: 1 })).content);
  });

const diff = (files: Files) =>
  inRepo(async (size, project, repo) => {
    commitAll(project, [["a", files(size)]]);
    const on = async (page: number) =>
      (await showCommit(repo, project.git("rev-parse", "HEAD"), page))?.files;
    const first = await on(1);
    if (!first) throw new Error("No diff is shown.");
    if (first.items.length < first.total) return `${first.items.length} and ${(await on(2))?.items.length}`;
    return first.items.some(({ partial }) => partial);
  });

const entries: Files = (count) => ({
  "a.ts": "f();\n",
  ".context/history/commits.jsonl": list(count, (at) => line(at, id(at), { files: ["a.ts"] })).join(""),
});

const runs = inRepo(async (count, { dir, sandbox }) => {
  const launch = inProcessLauncher(() => Promise.reject(new Error("A run that failed is listed too.")));
  const home = await findRunHome(dir, launch, sandbox.env);
  const kind = { ...reviewKind, check: async () => {} };
  for (let at = 0; at < count; at++) await waitForRun(home, (await startRun(home, kind, { topic: "a" })).id);
  const on = (page: number): number => pageOfRuns(home, undefined, page).runs.length;
  return on(1) < count && `${on(1)} and ${on(2)}`;
});

export const DASHBOARD: Limit[] = [
  ["a page of runs", 20, runs, "20 and 1"],
  [
    "a folder's page",
    100,
    paged(
      (count) => filesOf(count, () => ""),
      "src",
      (content) => (content.is === "folder" ? content.items.length : 0),
    ),
    "100 and 1",
  ],
  [
    "a file's page",
    400,
    paged(
      (count) => ({ "a.txt": "a\n".repeat(count) }),
      "a.txt",
      (content) => shownLines(content).length,
    ),
    "400 and 1",
  ],
  [
    "a page of a file's entries",
    30,
    paged(entries, "a.ts", (content) => (content.is === "decisions" ? content.entries.length : 0), true),
    "30 and 1",
  ],
  [
    "a line that is shown",
    1000,
    file(
      (size) => `${"a".repeat(size)}\r\n`,
      (content) => shownLines(content).join().replaceAll("a", ""),
    ),
    "…",
  ],
  [
    "a file that is shown",
    4 * MB,
    file(linesOf, (content) => content.is === "decisions" && `${content.withheld}`),
    "binary",
  ],
  ["a diff's page", 20, diff((count) => filesOf(count, () => "f();\n")), "20 and 1"],
  // A diff has headers too, so these two are tried to the nearest KB.
  ["KB of a file's diff that is shown", 47, diff((size) => ({ "a.txt": linesOf(size * KB) }))],
  ["KB of a page's diff", 318, diff((size) => filesOf(8, (at) => linesOf((at < 7 ? 40 : size - 280) * KB)))],
];
