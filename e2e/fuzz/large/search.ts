import { findEntries, getOverview } from "@whytrail/search";
import type { TestRepo } from "@whytrail/testing";
import { gatherBriefing } from "../../../packages/engine/src/prompt-context/briefing.ts";
import { append, line } from "../../../packages/search/src/fixtures/repo.ts";
import { compileQuery } from "../../../packages/search/src/query/compile.ts";
import { findHits } from "../../../packages/search/src/query/hits.ts";
import { parseQuery } from "../../../packages/search/src/text/parse-query.ts";
import { withIndex } from "../../../packages/search/src/with-index.ts";
import { commitsToCheck } from "../../../packages/setup/src/doctor/recent-commits.ts";
import { commitAll, inRepo, type Limit, list, type Step, thrown } from "./limit.ts";

function fill(project: TestRepo, count: number, more = (_at: number): object => ({})): void {
  append(project, list(count, (at) => line(at, "zebra", more(at))).join(""));
}

const credited = (place: "anywhere" | "inTitle") =>
  inRepo(async (count, project) => {
    fill(project, count);
    const { hits } = await withIndex(project.dir, {}, (db) =>
      findHits(db, compileQuery(db, parseQuery("zebra"))),
    );
    const found = hits[0]?.[place].length;
    return found !== count && `only ${found}.`;
  });

const started = inRepo(async (count, project) => {
  fill(project, count);
  const total = async (text: string) => (await findEntries(project.dir, { text, limit: 1 })).total;
  if ((await total("zeb*")) !== count) throw new Error("Three letters do not find every entry.");
  return (await total("ze*")) === 0;
});

const menu = inRepo(async (count, project) => {
  fill(project, count, (at) => ({ git: { branch: `b${at}` } }));
  return (await getOverview(project.dir)).branches.length < count;
});

const steps = (count: number): Step[] => list(count, (at) => [`c${at}`, { a: `${at}` }]);

const diffed = inRepo(async (count, project) => {
  const comment = "// We sleep here, because the zebra would otherwise fail.\nf();\n";
  commitAll(project, [["first", { "a.ts": comment }], ...steps(count - 1)]);
  return (await findEntries(project.dir, { text: "zebra" })).total === 0;
});

const briefed = inRepo(async (size, project, repo) => {
  append(project, line(1, "a", { decisions: [{ title: "Use x7", why: "b" }] }));
  return (await gatherBriefing(repo, { text: "x7".padStart(size) })).entries.length === 0;
});

const examined = inRepo(async (count, project, repo) => {
  commitAll(project, [["first", { ".context/config.json": "{}" }], ...steps(count - 1)]);
  return (await commitsToCheck(repo)).length < count;
});

const asked = inRepo((size, { dir }) => thrown(() => findEntries(dir, { text: "a".repeat(size) })));

export const SEARCH: Limit[] = [
  ["search: characters of a query", 2000, asked, "2000"],
  ["search: diffs read before init", 200, diffed],
  ["search: characters of a topic", 600, briefed],
  ["search: commits that doctor looks up", 50, examined],
  ["search: entries credited for a word", 5000, credited("anywhere"), "only 5000."],
  ["search: entries credited for its title", 4999, credited("inTitle"), "only 1000."],
  ["search: entries for two letters", 10_000, started],
  ["search: values in a menu", 100, menu],
];
