import { readFileSync } from "node:fs";
import { join } from "node:path";
import { addNote, listNotes, noteFindings, readConversationIds } from "@whytrail/capture";
import { findRepo } from "@whytrail/git";
import { listPending, saysWhy } from "@whytrail/history";
import { createRedactor } from "@whytrail/redact";
import type { TestRepo } from "@whytrail/testing";
import { tempRepo } from "@whytrail/testing/vitest";
import { expect, test } from "vitest";
import { callingConversation } from "../mcp/conversation.ts";
import { saysNothing } from "../notes/no-answer.ts";
import { answerHook } from "./answer.ts";
import { isRoutineMessage } from "./ask/routine.ts";
import { UNHURRIED } from "./fixtures/limits.ts";
import { withVariables } from "./with-variables.ts";

const code = (name: string) =>
  [1, 2, 3, 4, 5, 6].map((n) => `export const ${name}${n} = f("${name}", ${n});\n`).join("");
const NOTE = { decision: "Poll the queue", reason: "Proxies drop idle sockets" };
const COMMIT = "git add -A && git commit -m 'feat: poll'";

function project(): TestRepo {
  const repo = tempRepo();
  repo.commit("start", {
    ".context/config.json": "{}",
    "src/a.ts": code("a"),
    "src/b.ts": code("b"),
    "src/c.ts": code("c"),
  });
  repo.write({ "src/a.ts": code("poll") });
  return repo;
}

const payload = (repo: TestRepo, command: string | string[], id: string) => ({
  session_id: id,
  cwd: repo.dir,
  tool_name: "Bash",
  tool_input: { command },
});

const hook = (
  repo: TestRepo,
  command: string | string[],
  id = "one",
  agent = "claude",
  moment = "before-shell",
) => answerHook(agent, moment, payload(repo, command, id), UNHURRIED);

const asks = async (repo: TestRepo, command: string | string[], id?: string) =>
  (await hook(repo, command, id)) !== undefined;

test("only a real change with no reason is asked about, and the repository stays as it was", async () => {
  const repo = project();
  repo.write({
    "src/b.ts": code("b").replaceAll('f("b", ', "f(\n  'b',\n  "),
    "src/c.ts": `${code("c")}c();\n`,
    "src/why.ts": `// We poll instead of using sockets, because proxies drop idle connections.\n${code("why")}`,
    "src/new.ts": code("fresh"),
    "guide.md": code("guide"),
    "msg.txt": "feat: poll\n",
  });
  repo.git("config", "filter.spy.clean", "touch spied; cat");
  repo.write({ ".git/info/attributes": "*.ts filter=spy\n" });
  const state = () => [readFileSync(join(repo.dir, ".git/index")), repo.git("count-objects")];
  const before = state();
  const rows = {
    "git add src/a.ts && git commit -m 'feat: poll'": true,
    "git commit -am 'feat: poll' -m 'Reason: there is none'": true,
    "cd src && git commit -F ../msg.txt a.ts": true,
    "git add src/new.ts && git commit --amend --no-edit": true,
    [`cat > src/d.ts <<'E'\n${code("d")}E\ngit add src/d.ts && git commit -m 'feat: d'`]: true,
    "git add src/c.ts && git commit -m 'feat: c' && git add src/a.ts && git commit -m 'feat: poll'": true,
    "git rm src/c.ts && git commit -m 'refactor: drop c'": true,
    "git commit -m 'feat: nothing is staged'": false,
    "git add src/a.ts && git commit -m 'feat: c' src/c.ts": false,
    "git add src/a.ts && git reset -q && git commit -m 'feat: poll'": false,
    "git add src/b.ts guide.md && git commit -m 'chore: tidy'": false,
    "git add src/why.ts && git commit -m 'feat: poll'": false,
    "git commit -am 'feat: poll' -m 'We poll because proxies drop idle sockets.'": false,
    "git commit -am 'chore(deps): update the client'": false,
    "git commit -a --fixup HEAD": false,
    [`whytrail log 'There is none' && ${COMMIT}`]: false,
  };
  const found: Record<string, boolean> = {};
  for (const line of Object.keys(rows))
    found[line] = await asks(repo, line, `id-${Object.keys(found).length}`);
  expect(found).toEqual(rows);
  expect(state()).toEqual(before);
  expect(repo.has("spied")).toBe(false);
});

test("the second try passes whatever has changed, and the next commit is asked again", async () => {
  const repo = project();
  expect(JSON.stringify(await hook(repo, COMMIT))).toMatch(
    /Nothing in this command line was run.*log_decision/,
  );
  expect(await asks(repo, COMMIT, "two")).toBe(true);
  repo.commit("somebody else's", { "other.txt": "x" });
  repo.write({ "src/b.ts": code("more") });
  expect(await asks(repo, "git commit -am 'feat: reworded'")).toBe(false);
  expect(await asks(repo, "git commit -m 'feat: a alone' src/a.ts")).toBe(false);
  repo.git("commit", "-m", "feat: a alone", "src/a.ts");
  expect(await asks(repo, COMMIT)).toBe(true);
});

test("a command that comes as a list of arguments is read too", async () => {
  expect(await asks(project(), ["bash", "-lc", COMMIT])).toBe(true);
});

test.each([
  ["Bump zod from 3 to 4", true],
  ["release: v8.2.1", true],
  ["fixup! feat: poll", true],
  ["chore: run prettier", true],
  ["feat: update dependencies and retry on 503", false],
  ["Update timeout to 30 s", false],
  ["Format dates in UTC", false],
  ["Release the lock on exit", false],
])("%j is routine: %s", (subject, expected) => {
  expect(isRoutineMessage(subject)).toBe(expected);
});

test("a note counts only if this commit would take it", async () => {
  const repo = project();
  await addNote(await findRepo(repo.dir), { ...NOTE, files: ["src/b.ts"] });
  expect(await asks(repo, COMMIT)).toBe(true);
  await addNote(await findRepo(repo.dir), NOTE);
  expect(await asks(repo, COMMIT, "two")).toBe(false);
  expect(await listNotes(await findRepo(repo.dir))).toHaveLength(2);
});

test("nothing is asked when it is turned off, or in a merge", async () => {
  const repo = project();
  expect(await withVariables({ WHYTRAIL: "0" }, () => asks(repo, COMMIT))).toBe(false);
  repo.write({ ".context/config.json": '{"agents": {"ask": false}}' });
  expect(await asks(repo, COMMIT)).toBe(false);
  repo.write({ ".context/config.json": "{}", ".git/MERGE_HEAD": repo.git("rev-parse", "HEAD") });
  expect(await asks(repo, COMMIT)).toBe(false);
});

test("the command prints the refusal, and nothing on a fault or when the mark cannot be saved", () => {
  const [repo, stuck] = [project(), project()];
  stuck.write({ ".git/whytrail/asked.v1": "a file" });
  const run = (where: TestRepo, input = JSON.stringify(payload(where, COMMIT, "one"))) =>
    where.whytrail(["agent-hook", "claude", "before-shell"], { input });
  expect(JSON.parse(run(repo).stdout).hookSpecificOutput.permissionDecision).toBe("deny");
  for (const outcome of [run(stuck), run(repo, "{")])
    expect(outcome).toEqual({ status: 0, stdout: "", stderr: "" });
});

test("commits that ran no git hook get pending entries with their notes, once, and stay as they are", async () => {
  const repo = project();
  const found = await findRepo(repo.dir);
  const after = (line: string) => hook(repo, line, "one", "gemini", "after-shell");
  const entries = () => listPending(found).flatMap(({ lines }) => lines.map((line) => JSON.parse(line)));
  await addNote(found, NOTE);
  await after("git commit -m 'this failed'");
  expect(entries()).toEqual([]);
  const first = repo.commit("feat: poll", { "src/a.ts": code("poll") });
  repo.commit("feat: b", { "src/b.ts": code("more") });
  for (const _ of [1, 2]) await after("git commit -m 'feat: poll'; git commit -m 'feat: b'");
  expect(entries()).toHaveLength(2);
  expect(entries().find(saysWhy)).toMatchObject({
    git: { commit_sha: first },
    decisions: expect.arrayContaining([expect.objectContaining({ rationale: NOTE.reason })]),
  });
  repo.git("commit", "--amend", "-m", "feat: more");
  const head = repo.git("rev-parse", "HEAD");
  await after("git commit --amend -m 'feat: more'");
  expect(entries().filter((entry) => !saysWhy(entry))).toMatchObject([
    { summary: "feat: more", git: { commit_sha: head } },
  ]);
  expect(repo.git("rev-parse", "HEAD")).toBe(head);
  expect(await listNotes(found)).toEqual([]);
});

test("the server knows a conversation from the call, or from its own id while that is being asked", async () => {
  const repo = project();
  const found = await findRepo(repo.dir);
  const env = { CLAUDE_CODE_SESSION_ID: "one" };
  const inherited = () => withVariables(env, async () => callingConversation(found, {}));
  expect(callingConversation(found, { threadId: "t" })).toEqual(
    readConversationIds({ CODEX_THREAD_ID: "t" }),
  );
  expect(await inherited()).toEqual({});
  await hook(repo, COMMIT);
  expect(await inherited()).toEqual(readConversationIds(env));
});

test.each([
  ["There is none", true],
  ['"There is none."', true],
  ["No particular reason", true],
  ["None - just a routine change", true],
  ["N/A (user requested)", true],
  ["None of the callers pass it", false],
  ["There is no lock on Windows", false],
  ["No reason to keep two parsers", false],
])("%j as a reason is no answer: %s", (reason, isNone) => {
  expect(saysNothing({ decision: "none", reason })).toBe(isNone);
  const note = { decision: "Add a flag", reason, rejected: ["none | n/a"] };
  expect(saysWhy(noteFindings(note, createRedactor()))).toBe(!isNone);
});
