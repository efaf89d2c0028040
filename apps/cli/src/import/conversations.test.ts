import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { passagesOf } from "@whytrail/capture";
import { findRepo } from "@whytrail/git";
import { contextEntrySchema } from "@whytrail/history";
import { planConversationImport } from "@whytrail/import";
import { scriptAgents } from "@whytrail/testing";
import { tempRepo } from "@whytrail/testing/vitest";
import { expect, test } from "vitest";

const token = ["ghp", "aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0iL3oR6"].join("_");
const CAUSE = "The upload client had no deadline, so a stalled socket kept the upload waiting for ever.";
const REPORT = `## Root cause\n\n${CAUSE}\n\n## Fix\n\nGive each upload a deadline in upload.ts.`;
const PROSE = "I did not use a queue here, because a queue would reorder the uploads of one customer.";
const OLD = "const uploadClient = createClient();";
const code = (name) => [
  "// With no deadline, a stalled socket kept the client waiting for ever.",
  `const ${name}Deadline = seconds(30);`,
  `const ${name}Client = createClient(${name}Deadline);`,
  `export default ${name}Client.withRetries();`,
];
const text = (name) => `${code(name).join("\n")}\n`;
const time = (minute) => new Date(Date.UTC(2026, 0, 5, 10, minute)).toISOString();

function project() {
  const repo = tempRepo();
  const commit = (message, files, authored, committed = authored) => {
    repo.write(files);
    repo.git("add", "-A");
    const env = { GIT_AUTHOR_DATE: time(authored), GIT_COMMITTER_DATE: time(committed) };
    repo.run("git", ["commit", "-m", message], { env });
    return repo.git("rev-parse", "HEAD");
  };
  commit("start", { ".context/config.json": "{}", "upload.ts": `${OLD}\n`, "sync.ts": `${OLD}\n` }, 0);
  /** A Claude Code transcript with one turn for each edit. */
  const converse = (turns, { folder = repo.dir, cwd = folder, number = 1 } = {}) => {
    const id = `00000000-0000-4000-8000-00000000000${number}`;
    const lines = turns.flatMap(({ name, minute, said = REPORT, old = OLD }) => {
      const line = (type, content) => ({
        type,
        message: { role: type, content },
        timestamp: time(minute),
        cwd,
        sessionId: id,
      });
      const input = {
        file_path: join(folder, `${name}.ts`),
        old_string: old,
        new_string: code(name).join("\n"),
      };
      return [
        line("user", "PRIVATE prompt"),
        line("assistant", [{ type: "thinking", thinking: "PRIVATE thought" }]),
        line("assistant", [{ type: "tool_use", id: name, name: "Edit", input }]),
        line("user", [{ type: "tool_result", tool_use_id: name, content: "PRIVATE output" }]),
        line("assistant", [{ type: "text", text: said }]),
      ];
    });
    const home = join(repo.sandbox.env.HOME, ".claude/projects", cwd.replace(/[^a-z\d]/gi, "-"));
    mkdirSync(home, { recursive: true });
    writeFileSync(join(home, `${id}.jsonl`), lines.map((line) => `${JSON.stringify(line)}\n`).join(""));
    return id;
  };
  const plan = async () => {
    const options = { env: repo.sandbox.env, withProse: true, linkedEntries: async () => new Map() };
    return (await planConversationImport(await findRepo(repo.dir), options)).commits;
  };
  const matched = async () =>
    (await plan()).map(
      ({ message, conversations }) => `${message.trim()} ${conversations.map(({ id }) => id.at(-1))}`,
    );
  const run = (...args) => {
    const outcome = repo.whytrail(["import", "conversations", "--json", ...args]);
    return { ...outcome, result: outcome.stdout && JSON.parse(outcome.stdout) };
  };
  return { repo, commit, converse, plan, matched, run };
}

test.each([
  ["made after the edit", 20, 20, true],
  ["rebased later", 20, 500, true],
  ["made before the edit", 5, 5, false],
  ["made before the edit and rebased after it", 5, 500, false],
  ["made a year later", 600_000, 600_000, false],
])("a commit that was %s", async (_name, authored, committed, isMatched) => {
  const { commit, converse, matched } = project();
  converse([{ name: "upload", minute: 10 }]);
  commit("work", { "upload.ts": text("upload") }, authored, committed);
  expect(await matched()).toEqual(isMatched ? ["work 1"] : []);
});

test("a squash has both its conversations, and lines that come back later have none", async () => {
  const { commit, converse, matched } = project();
  converse([{ name: "upload", minute: 10 }]);
  converse([{ name: "sync", minute: 11 }], { number: 2 });
  commit("squash", { "upload.ts": text("upload"), "sync.ts": text("sync") }, 20);
  commit("revert", { "upload.ts": `${OLD}\n` }, 21);
  commit("again", { "upload.ts": text("upload") }, 22);
  expect(await matched()).toEqual(["squash 1,2"]);
});

test("only edits in a folder of this project count", async () => {
  const { repo, commit, converse, matched } = project();
  const beside = (name) => join(repo.sandbox.dir, name);
  repo.git("worktree", "add", "--detach", beside("worktree"));
  repo.git("clone", ".", beside("sibling"));
  repo.git("init", beside("other"));
  mkdirSync(beside("plain"));
  writeFileSync(beside("plain/upload.ts"), text("upload"));
  const turn = { name: "upload", minute: 10 };
  converse([turn], { folder: beside("worktree"), number: 1 });
  converse([turn], { folder: beside("moved"), number: 2 });
  converse([{ name: "sync", minute: 10 }], { folder: beside("moved/.worktrees/one"), number: 9 });
  converse([turn], { folder: beside("other"), number: 3 });
  converse([turn], { folder: beside("other"), cwd: repo.dir, number: 4 });
  converse([turn], { folder: beside("other/removed"), number: 5 });
  converse([turn], { folder: beside("plain"), number: 6 });
  converse([turn], { folder: beside("sibling"), number: 7 });
  converse([{ ...turn, old: "const somethingElse = elsewhere();" }], {
    folder: beside("deleted"),
    number: 8,
  });
  commit("work", { "upload.ts": text("upload") }, 20);
  expect(await matched()).toEqual(["work 1,2"]);
});

test("a dropped quote is neither added nor given to a model", async () => {
  const { repo, commit, converse, plan } = project();
  converse([{ name: "upload", minute: 10 }]);
  commit("fix: give uploads a deadline", { "upload.ts": text("upload") }, 20);
  const [before] = await plan();
  expect(before.conversations[0].prose).toContain(CAUSE);
  const mark = { version: 1, state: "dropped", passages: passagesOf(before.bugs[0]) };
  repo.write({ ".git/whytrail/conversations/quotes.jsonl": JSON.stringify(mark) });
  expect(await plan()).toMatchObject([{ bugs: [], decisions: [], conversations: [{ prose: "" }] }]);
});

test("it adds only on a yes, only once, and never to a forgotten entry", () => {
  const { repo, commit, converse, run } = project();
  const id = converse([{ name: "upload", minute: 10, said: `${REPORT} It used ${token}.` }]);
  const sha = commit("fix: give uploads a deadline", { "upload.ts": text("upload") }, 20);
  const unasked = repo.whytrail(["import", "conversations"]);
  expect(unasked.stdout).toContain(`Cause: ${CAUSE}`);
  expect(unasked.stderr).toContain("with --yes");
  expect(repo.git("status", "--porcelain")).toBe("");

  const { result } = run("--yes");
  expect(result.revised).toBe(1);
  const line = repo.read(result.files.at(-1));
  expect(line).not.toMatch(/PRIVATE|ghp_/);
  const entry = contextEntrySchema.parse(JSON.parse(line));
  expect(entry.git.commit_sha).toBe(sha);
  expect(entry.bugs.at(-1)).toMatchObject({
    root_cause: CAUSE,
    source: "conversation",
    conversation: { agent: "claude", id },
  });
  expect(run("--yes").result).toMatchObject({ revised: 0, files: [] });

  expect(repo.whytrail(["forget", sha]).status).toBe(0);
  expect(run("--yes").result).toMatchObject({ revised: 0, forgotten: 1, commits: [] });
});

test("a model gets only redacted prose, within its budget, is paid once, and must quote", () => {
  const { repo, commit, converse, run } = project();
  const said = `${PROSE} The old client used ${token} to sign in.`;
  converse([
    { name: "upload", minute: 10, said },
    { name: "sync", minute: 30, said },
  ]);
  commit("upload", { "upload.ts": text("upload") }, 20);
  commit("sync", { "sync.ts": text("sync") }, 40);
  const decisions = [
    { title: "Send directly", quote: "a queue would reorder the uploads" },
    { title: "Invented", quote: "Deadlines are required by the payment provider." },
  ];
  const agents = scriptAgents(repo.sandbox, { bot: { distil: JSON.stringify({ decisions }) } });

  const dry = run("--with", "bot", "--dry-run", "--yes");
  expect(dry.stderr).toMatch(/2 calls .* The budget is 30 minutes, 500,000 tokens/);
  expect(agents.calls()).toEqual([]);

  const short = run(
    "--with",
    "bot",
    "--yes",
    "--max-tokens",
    `${dry.result.distilled.estimated_tokens - 100}`,
  );
  expect(short).toMatchObject({ status: 1, result: { revised: 1, distilled: { unasked: 1, unproven: 1 } } });
  expect(short.result.commits[0].decisions).toMatchObject([
    { title: "Send directly", rationale: PROSE, source: "model" },
  ]);

  expect(run("--with", "bot", "--yes")).toMatchObject({ status: 0, result: { revised: 1 } });
  const prompts = agents.calls().map(({ prompt }) => prompt);
  expect(prompts).toHaveLength(2);
  expect(prompts.join()).toContain(PROSE);
  expect(prompts.join()).not.toMatch(/PRIVATE|ghp_/);
});
