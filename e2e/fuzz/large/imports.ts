import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Repo } from "@whytrail/git";
import { createRedactor } from "@whytrail/redact";
import { type GhScript, scriptGh, type TestRepo } from "@whytrail/testing";
import { withHistory } from "../../../packages/capture/src/edit/with-history.ts";
import { COMMITS_FILE } from "../../../packages/history/src/paths.ts";
import type { ContextEntry } from "../../../packages/history/src/schema.ts";
import { HistoryDraft } from "../../../packages/history/src/store/draft.ts";
import { ArchiveWriter } from "../../../packages/import/src/archive.ts";
import { importGit } from "../../../packages/import/src/git/import.ts";
import { importGithub } from "../../../packages/import/src/github/import.ts";
import type { OnProgress } from "../../../packages/import/src/types.ts";
import { commitAll, inRepo, KB, type Limit, list, MB, type Step, thrown } from "./limit.ts";

const START: Step = ["start", { ".context/config.json": "{}" }];
const linkedEntries = async () => new Map<string, string[]>();

const stored = ({ dir }: TestRepo, files: string[]): string[] =>
  files.flatMap((file) => readFileSync(join(dir, file), "utf8").split("\n"));

/** The import looks for gh on this process's PATH. */
async function fromGithub({ sandbox }: TestRepo, repo: Repo, script: GhScript, onProgress?: OnProgress) {
  const { PATH } = process.env;
  scriptGh(sandbox, script);
  Object.assign(process.env, { PATH: sandbox.env.PATH });
  return importGithub(repo, { linkedEntries, onProgress }).finally(() =>
    Object.assign(process.env, { PATH }),
  );
}

const rest = inRepo(async (size, project, repo) => {
  commitAll(project, [START, [`a\n\n${"Zebra ".padEnd(size, "z")}`, { a: "a" }]]);
  const { files } = await importGit(repo, "HEAD", { linkedEntries });
  return !stored(project, files).join().includes("Zebra ".padEnd(size, "z"));
});

const archived = inRepo((size, project, repo) => {
  commitAll(project, [START]);
  return withHistory(repo, async (context) => {
    const archive = new ArchiveWriter(context, "git");
    const bare = `${JSON.stringify({ summary: "" })}\n`.length;
    for (const bytes of [MB / 2, size - MB / 2])
      archive.add(createRedactor().value({ summary: "a".repeat(bytes - bare) } as ContextEntry));
    archive.flush();
    return archive.written.every((file) => statSync(join(project.dir, file)).size < size);
  });
});

const described = inRepo(async (count, project, repo) => {
  commitAll(project, [START, ...list(count, (at): Step => [`c${at}`, { a: `${at}` }])]);
  const merge = project.git("commit-tree", "-m", "Merge", "-p", `HEAD~${count}`, "-p", "HEAD", "HEAD^{tree}");
  project.git("merge", "-q", "--ff-only", merge);
  const pull = {
    number: 1,
    url: "https://github.example/acme/shop/pull/1",
    title: "Poll",
    body: "Proxies drop idle sockets.",
    mergedAt: "2026-03-01T00:00:00Z",
    updatedAt: "2026-03-01T00:00:00Z",
    mergeCommit: { oid: merge },
    commits: { nodes: [] },
  };
  const lines = stored(project, (await fromGithub(project, repo, { pulls: [pull] })).files);
  const having = (text: string): number => lines.filter((line) => line.includes(text)).length;
  return having(pull.body) < count && `${having(pull.body)} of ${having(pull.url)}`;
});

const limited = inRepo(async (seconds, project, repo) => {
  commitAll(project, [START]);
  const faults = [{ status: "429 Too Many Requests", headers: { "Retry-After": seconds }, body: {} }];
  // Thrown in place of the wait.
  const stop: OnProgress = ({ step }) => {
    throw new Error(step);
  };
  const said = await thrown(() => fromGithub(project, repo, { faults }, stop));
  return said !== `Waiting ${seconds} s for GitHub` && (said ?? "It did not wait.");
});

const rolled = inRepo((size, project, repo) => {
  commitAll(project, [START]);
  return withHistory(repo, async (context) => {
    const draft = new HistoryDraft({ ...context, layout: "single" }, undefined, undefined);
    await draft.write(COMMITS_FILE, Buffer.alloc(size, "\n"));
    await draft.add(["{}"]);
    return (await draft.read(COMMITS_FILE))?.toString() === "{}\n";
  });
});

export const IMPORTS: Limit[] = [
  ["commits.jsonl before it rolls", 128 * KB - 1, rolled],
  ["import: the rest of a message", 2000, rest],
  ["import: a file of entries", MB, archived],
  ["import: commits that get a description", 30, described, "30 of 31"],
  ["import: seconds of a rate limit", 300, limited, "next 6 minutes"],
];
