// Output that must fit another's room. It grows a character at a time, until something has to be left out.
import assert from "node:assert/strict";
import type { BranchExplanation } from "@whytrail/search";
import { estimateTokens } from "@whytrail/search/answer";
import { briefOnEdit } from "../../../apps/cli/src/mcp/pre-edit/briefing.ts";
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
  const longest = await fullest(async (size) => {
    const lines = shares(size, 12).map((why, at) =>
      line(at + 1, "a", { files: ["a.ts"], decisions: [{ title: `Postgres ${at}`, why }] }),
    );
    project.write({ ".context/history/commits.jsonl": lines.join("") });
    const text =
      (await briefOnEdit(repo, { file: `${project.dir}/a.ts`, conversation: undefined }, {})) ?? "";
    const missing = Number(/Left out: (\d+)/.exec(text)?.[1] ?? 0);
    assert.equal(text.split("Postgres").length - 1 + missing, 12, "an entry is neither shown nor counted");
    return [estimateTokens(text), missing > 0];
  }, 1000);
  return Math.floor(longest / 10) < wanted;
});

export const ANSWERS: Limit[] = [
  ["pr: thousands of bytes, of 65,536", 60, pullRequest],
  ["pre-edit: tens of tokens, of 1,000", 99, preEdit],
];
