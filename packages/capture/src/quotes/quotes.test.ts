import { appendFileSync, cpSync, mkdirSync, readFileSync, renameSync, rmSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { findRepo } from "@whytrail/git";
import { ClaudeTranscript, createSandbox, TestRepo } from "@whytrail/testing";
import { tempRepo } from "@whytrail/testing/vitest";
import { expect, onTestFinished, test } from "vitest";
import { QuoteMarks } from "./marks.ts";
import { conversationsStatus, dropQuote, previewQuotes } from "./preview.ts";
import { conversationsPath, turnConversationsOff, turnConversationsOn } from "./switch.ts";

const code = (name) =>
  `export const ${name}RetryKey = makeIdempotencyKey(${name}Order);\nassert(!card.chargedTwice(${name}Order), 'called again');\n`;
const cause = (name, more = "") =>
  `The ${name} retry called \`makeIdempotencyKey\` again for \`${name}Order\`, so \`${name}RetryKey\` changed and the card was charged twice${more}.`;
const fix = (talk, name, more = "", where = undefined) =>
  talk
    .prompt("my private words")
    .say(`## Root cause\n\n${cause(name, more)}`)
    .edit(`${name}.ts`, code(name), where);

async function start(config = "{}") {
  const test = tempRepo();
  test.commit("start", { ".context/config.json": config });
  const [repo, { env }] = [await findRepo(test.dir), test.sandbox];
  turnConversationsOn(repo, env);
  const preview = (more = {}, at = repo) => previewQuotes(at, { ...env, ...more });
  const ids = async (...args) => (await preview(...args)).map(({ conversation }) => conversation.id);
  return { test, repo, env, preview, ids, talk: new ClaudeTranscript(test) };
}

test("it is on for one person in one repository, wherever that moves", async () => {
  const { test, repo, env } = await start();
  const isOn = async (name, who = env) =>
    conversationsStatus(await findRepo(join(test.sandbox.dir, name)), who).on;
  const other = createSandbox();
  onTestFinished(other.remove);
  test.git("worktree", "add", "-q", "../linked");
  test.git("clone", "-q", ".", "../clone");
  expect([await isOn("linked"), await isOn("clone"), await isOn("repo", other.env)]).toEqual([
    true,
    false,
    false,
  ]);
  turnConversationsOff(repo, other.env);
  renameSync(test.dir, `${test.dir}-moved`);
  expect(await isOn("repo-moved")).toBe(true);
  turnConversationsOff(await findRepo(`${test.dir}-moved`), env);
  expect(await isOn("repo-moved")).toBe(false);
});

test("the conversation is found by its edits, whichever is the latest or is named", async () => {
  const { test, talk, ids } = await start();
  fix(talk, "cart");
  const later = fix(new ClaudeTranscript(test), "invoice");
  expect(await ids(later.env)).toEqual([later.id]);
  expect((await ids()).sort()).toEqual([talk.id, later.id].sort());
  rmSync(join(test.dir, "invoice.ts"));
  expect([await ids(), await ids(later.env), await ids({ CLAUDE_CODE_SESSION_ID: "../x" })]).toEqual([
    [talk.id],
    [talk.id],
    [talk.id],
  ]);
  test.write({ "cart.ts": "export const written = byHand(afterAll);\n" });
  expect(await ids(talk.env)).toEqual([]);
});

test("two conversations that wrote the same lines for different reasons give no quote, unless one is named", async () => {
  const { test, talk, ids } = await start();
  fix(talk, "cart");
  rmSync(join(test.dir, "cart.ts"));
  fix(new ClaudeTranscript(test), "cart", " on a slow network");
  expect([await ids(), await ids(talk.env)]).toEqual([[], [talk.id]]);
});

test("a subagent's edits in another worktree count", async () => {
  const { test, talk, ids } = await start();
  test.git("worktree", "add", "-q", "../linked");
  const linked = new TestRepo(test.sandbox, join(test.sandbox.dir, "linked"));
  talk.prompt("fix it").say(`## Root cause\n\n${cause("cart")}`);
  // The two files are merged by time, in milliseconds.
  await setTimeout(3);
  new ClaudeTranscript(test, talk.id, "a1").prompt("the task").edit("cart.ts", code("cart"), linked);
  const there = await findRepo(linked.dir);
  expect([await ids({}, there), await ids(talk.env, there), await ids()]).toEqual([[talk.id], [talk.id], []]);
});

test("a quote is redacted, stays dropped when the deny list grows, and waits while the config is broken", async () => {
  const { test, repo, env, talk, preview } = await start('{"redact":{"deny":["Falcon"]}}');
  const secret = ["ghp", "R8mZq2LwX5vTn7KcYb3HdJ9sFa6UeP1oGi4N"].join("_");
  fix(talk, "cart", ` for Falcon and Heron with ${secret} in /home/alice/notes`);
  const [quote] = await preview();
  expect(JSON.stringify(quote)).toContain("for [REDACTED] and Heron");
  expect(JSON.stringify(quote)).not.toMatch(/Falcon|ghp_|alice|private words/);
  test.write({ ".context/config.json": "{" });
  expect([await preview(), conversationsStatus(repo, env).problem]).toEqual([
    [],
    expect.stringContaining("config.json"),
  ]);
  test.write({ ".context/config.json": "{}" });
  expect(await dropQuote(repo, quote.id.slice(0, 8), env)).toMatchObject({ id: quote.id });
  test.write({ ".context/config.json": '{"redact":{"deny":["Heron"]}}' });
  turnConversationsOff(repo, env);
  turnConversationsOn(repo, env);
  expect(await preview()).toEqual([]);
  expect(readFileSync(conversationsPath(repo, "quotes.jsonl"), "utf8")).not.toMatch(/cart|Heron/);
});

test("a quote is found behind much output, at the end of a 2 GB transcript with a torn last line", async () => {
  const { talk, ids } = await start();
  talk.prompt("begin");
  truncateSync(talk.path, 2 ** 31);
  appendFileSync(talk.path, "\n");
  talk.prompt("fix it").say(`## Root cause\n\n${cause("cart")}`);
  for (let n = 0; n < 30; n++) talk.tool("Read", { file_path: "/x" }, "output ".repeat(5000));
  talk.edit("cart.ts", code("cart"));
  appendFileSync(talk.path, '{"type":"assistant","mess');
  expect([await ids(talk.env), await ids()]).toEqual([[talk.id], [talk.id]]);
});

test("stored marks of version 1 are read, around a torn line", async () => {
  const { repo } = await start();
  mkdirSync(conversationsPath(repo), { recursive: true });
  cpSync(join(import.meta.dirname, "fixtures/quotes-v1.jsonl"), conversationsPath(repo, "quotes.jsonl"));
  const marks = new QuoteMarks(repo);
  expect(marks.of(["1111111111111111"])).toMatchObject({ state: "taken", lines: ["3333333333333333"] });
  expect(marks.of(["2222222222222222"])).toMatchObject({ state: "dropped" });
  expect(marks.of(["4444444444444444"])).toBeUndefined();
});
