// `why`, `pr`, and the entries that a search brings back.
import { listPending } from "@whytrail/history";
import { createRedactor } from "@whytrail/redact";
import { explainBranch, explainCode, explainTrace, findEntries } from "@whytrail/search";
import type { TestRepo } from "@whytrail/testing";
import { carriedFolder } from "../../../packages/history/src/local-state/carried.ts";
import { id, line } from "../../../packages/search/src/fixtures/repo.ts";
import { pullRequestMarkdown } from "../../../packages/search/src/markdown/pull-request.ts";
import { commitAll, filesOf, inRepo, KB, type Limit, linesOf, list, MB, type Step, thrown } from "./limit.ts";

const ENTRY = ".context/history/entries/1.jsonl";

/** A commit with an entry that says "Postgres" of these files. */
function decided(files: Record<string, string>): Step {
  const entry = line(1, "a", { files: Object.keys(files), decisions: [{ title: "Postgres", why: "b" }] });
  return [`a\n\nContext-Id: ${id(1)}`, { ...files, [ENTRY]: entry }];
}

async function lacksDecision(
  { dir }: TestRepo,
  path: string,
  start?: number,
  end?: number,
): Promise<boolean> {
  const { entries } = await explainCode(dir, { path, start, end });
  return !entries.some(({ decisions }) => decisions[0]?.title === "Postgres");
}

const idle = (count: number): Step[] => list(count, (at) => [`idle ${at}`]);

async function lines(size: number, project: TestRepo) {
  commitAll(project, [decided({ "a.txt": linesOf(size) })]);
  return thrown(() => explainCode(project.dir, { path: "a.txt", start: 1 }));
}

async function frames(count: number, project: TestRepo) {
  commitAll(project, [decided({ "a.js": "f();\n".repeat(count) })]);
  const trace = list(count, (at) => `    at f (/app/a.js:${at + 1}:1)\n`).join("");
  const { frames, total } = await explainTrace(project.dir, trace);
  return frames.length < count && `${frames.length} of ${total}`;
}

function moves(count: number, project: TestRepo) {
  const move = (at: number): Step => ["move", { [`d${at}/a.ts`]: null, [`d${at + 1}/a.ts`]: "f();\n" }];
  commitAll(project, [decided({ "d0/a.ts": "f();\n" }), ...list(count, move)]);
  return lacksDecision(project, `d${count}`);
}

function ignored(count: number, project: TestRepo) {
  commitAll(project, [
    decided({ "a.ts": "f('a');\n" }),
    ["format", { "a.ts": 'f("a");\n' }],
    ...idle(count - 1),
  ]);
  project.write({ ".git-blame-ignore-revs": project.git("rev-list", "--reverse", `-${count}`, "HEAD") });
  return lacksDecision(project, "a.ts", 1);
}

function reverts(count: number, project: TestRepo) {
  commitAll(project, [decided({ "a.ts": "f();\n" })]);
  for (let at = 0; at < count; at++) {
    project.commit(`try ${at}`, { "a.ts": `g(${at});\n` });
    project.git("revert", "--no-edit", "HEAD");
  }
  return lacksDecision(project, "a.ts", 1);
}

/** Moves lines with this many letters each to another file. */
function moveLines(project: TestRepo, sizes: number[]) {
  const text = sizes.map((size, at) => `${"xyz".charAt(at).repeat(size)}\n`).join("");
  const rest = list(40, (at) => `call(${at});\n`).join("");
  commitAll(project, [decided({ "a.ts": text + rest }), ["move", { "a.ts": rest, "b.ts": text }]]);
  return lacksDecision(project, "b.ts", 1, sizes.length).then((lacks) => !lacks);
}

/** The moved lines come from the commit that wrote the fewest. */
function writers(count: number, project: TestRepo) {
  const moved = list(3, (at) => `${"xyz".charAt(at).repeat(30)}\n`).join("");
  const rest = list(40, (at) => `call(${at});\n`).join("");
  const grown = (commits: number): string => moved + list(commits * 4, (at) => `add(${at});\n`).join("");
  commitAll(project, [
    decided({ "a.ts": moved + rest }),
    ["move", { "a.ts": rest, "b.ts": moved }],
    ...list(count - 1, (at): Step => [`add ${at}`, { "b.ts": grown(at + 1) }]),
  ]);
  return lacksDecision(project, "b.ts", 1, 3 + (count - 1) * 4);
}

const branch = (files: (size: number, word: string) => Record<string, string>) =>
  inRepo(async (size, project) => {
    commitAll(project, [decided(files(size, "a")), ["change", files(size, "b")]]);
    const markdown = pullRequestMarkdown(await explainBranch(project.dir, "HEAD^"));
    return /^.*missing.*$/m.exec(markdown)?.[0];
  });

const HISTORY: Step = ["init", { ".context/config.json": "{}" }];

export const RECALL: Limit[] = [
  ["why: a file's lines", 4 * MB, inRepo(lines), "4 MB"],
  ["why: frames of a trace", 20, inRepo(frames), "20 of 21"],
  ["why: moves of a folder", 5, inRepo(moves)],
  ["why: ignored commits", 300, inRepo(ignored)],
  ["why: letters too few for a move", 59, inRepo((size, project) => moveLines(project, [20, 20, size - 40]))],
  [
    "why: lines too few for a move",
    2,
    inRepo((count, project) =>
      moveLines(
        project,
        list(count, () => 40),
      ),
    ),
  ],
  ["why: commits searched for moved code", 20, inRepo(writers)],
  ["why: reverts", 20, inRepo(reverts)],
  [
    "pr: changed files",
    200,
    branch((count, word) => filesOf(count, (at) => `${word}(${at});\n`)),
    "1 changed file",
  ],
  [
    "pr: KB of each side of a diff",
    1022,
    branch((size, word) => ({ "a.txt": linesOf(size * KB).replaceAll("a", word) })),
    "1 changed file",
  ],
  [
    "commits since a host's revert",
    300,
    inRepo(async (count, project, repo) => {
      commitAll(project, [HISTORY, decided({ "a.ts": "f();\n" })]);
      project.git("revert", "--no-edit", "HEAD");
      commitAll(project, idle(count - 1));
      await findEntries(project.dir, {});
      return listPending(repo).length === 0;
    }),
  ],
  [
    "days that a carried entry can come back",
    90,
    inRepo(async (days, project, repo) => {
      commitAll(project, [HISTORY, ["work"], ["carrier", { [ENTRY]: line(1, "a") }]]);
      const [commit, heldBy] = [project.git("rev-parse", "HEAD^"), project.git("rev-parse", "HEAD")];
      const carriedAt = new Date(Date.now() - days * 86_400_000 + 600_000).toISOString();
      const lines = [createRedactor().text(line(1, "a").trim())];
      carriedFolder.save(repo, { name: id(1), commit, heldBy, carriedAt, lines });
      await findEntries(project.dir, {});
      project.git("reset", "-q", "--hard", commit);
      await findEntries(project.dir, {});
      return listPending(repo).length === 0;
    }),
  ],
];
