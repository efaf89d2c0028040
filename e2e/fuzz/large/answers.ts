// Output that must fit another's room. It grows a character at a time, until something has to be left out.
import assert from "node:assert/strict";
import type { BranchExplanation } from "@whytrail/search";
import { estimateTokens } from "@whytrail/search/answer";
import { warnOfEdit } from "../../../apps/cli/src/agent-hook/edit/warn.ts";
import type { HookLimits } from "../../../apps/cli/src/agent-hook/limits.ts";
import { line } from "../../../packages/search/src/fixtures/repo.ts";
import { pullRequestMarkdown } from "../../../packages/search/src/markdown/pull-request.ts";
import { commitAll, inRepo, type Limit, list } from "./limit.ts";

/** Each of `count` texts has its share of `size` letters. */
const shares = (size: number, count: number): string[] =>
  list(count, (at) => "a".repeat(Math.floor((size + at) / count)));

/** The length of the longest output that leaves nothing out. None may pass `most`. */
async function fullest(output: (size: number) => Promise<[length: number, isCut: boolean]>, most: number) {
  let [whole, cut] = [0, 16 * most];
  while (cut - whole > 1) {
    const size = Math.floor((whole + cut) / 2);
    const [length, isCut] = await output(size);
    assert.ok(length <= most, `${length} at ${size}`);
    if (isCut) cut = size;
    else whole = size;
  }
  return (await output(whole))[0];
}

function comment(size: number): string {
  const entries = shares(size, 100).map((title) => ({
    summary: "s",
    status: "active",
    created_at: "",
    git: {},
    bugs: [],
    lines: [],
    decisions: [
      { title, rationale: "b", rejected_alternatives: [], tradeoffs: [], assumptions: [], side_effects: [] },
    ],
  }));
  const branch = { own: entries.slice(0, 70), earlier: entries.slice(70), untraced: 1e9 };
  return pullRequestMarkdown(branch as unknown as BranchExplanation);
}

const pullRequest = async (wanted: number) => {
  const longest = await fullest(async (size) => {
    const text = comment(size);
    const missing = [...text.matchAll(/(\d+) more did not fit/g)].reduce((sum, [, n]) => sum + Number(n), 0);
    assert.equal(text.split("\n- ").length - 1 + missing, 100, "a decision is neither shown nor counted");
    return [Buffer.byteLength(`${text}\n`), missing > 0];
  }, 65_536);
  return Math.floor(longest / 1000) < wanted;
};

const preEdit = inRepo(async (wanted, project, repo) => {
  commitAll(project, [["first", { "a.ts": "f();\n", ".context/config.json": "{}" }]]);
  const git = { commit_sha: project.git("rev-parse", "HEAD").trim() };
  const call = {
    conversation: undefined,
    cwd: repo.root,
    edits: [{ path: `${project.dir}/a.ts`, apply: () => "" }],
  };
  const limits: HookLimits = { signal: new AbortController().signal, lookUp: (_, read) => read({}) };
  const longest = await fullest(async (size) => {
    const decisions = shares(size, 8).map((why, at) => ({ title: `Postgres ${at}`, rationale: `b${why}` }));
    project.write({ ".context/history/commits.jsonl": line(1, "a", { git, files: ["a.ts"], decisions }) });
    const text = (await warnOfEdit(call, false, limits)) ?? "";
    const missing = Number(/Left out: (\d+)/.exec(text)?.[1] ?? 0);
    assert.equal(text.split("Postgres").length - 1 + missing, 8, "a reason is neither shown nor counted");
    return [estimateTokens(text), missing > 0];
  }, 1000);
  return Math.floor(longest / 10) < wanted;
});

export const ANSWERS: Limit[] = [
  ["pr: thousands of bytes, of 65,536", 60, pullRequest],
  ["edit hook: tens of tokens, of 1,000", 99, preEdit],
];
