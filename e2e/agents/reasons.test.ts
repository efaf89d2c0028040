import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { converse, DRIVERS } from "./conversation.ts";
import { createStage, WHYTRAIL } from "./stage.ts";

const QUOTED = ["claude", "codex", "gemini"];
const ASKED = /whytrail asks once before this commit/;
const BRIEF = /Rejected: Redis \(A second server\)/g;
const WARNED = /this edit goes against a recorded decision/g;
const DECIDED =
  "feat: keep the data\n\nDecision: Keep data in files\nReason: One backup\nRejected: Redis | A second server";
const IMPORT = 'import fs from "node:fs";';

const whyOf = (name) =>
  `The ${name} lost each pending job at a restart, because it held jobs in memory alone.`;

/** It bears the passage out, as a quote needs, and has no comment, which would count as a reason. */
const codeOf = (name) => `export function restart(${name}, disk, memory) {
  const held = new Set(memory.jobs);
  const lost = disk.jobs.filter((job) => job.pending && !held.has(job));
  for (const job of lost) {
    ${name}.push(job);
    memory.jobs.push(job);
  }
  disk.save(${name});
  return lost.length;
}
`;

async function connectedStage(...agents) {
  const stage = await createStage();
  const { repo, home } = stage;
  symlinkSync(WHYTRAIL, join(repo.sandbox.env.PATH, "whytrail"));
  const trust = `[projects.${JSON.stringify(repo.dir)}]\ntrust_level = "trusted"\n`;
  home.write({ ".codex/config.toml": home.read(".codex/config.toml") + trust });
  expect(repo.whytrail(["init", "--agent", agents.join(",")]).status).toBe(0);
  repo.git("add", "-A");
  repo.git("-c", "core.hooksPath=/dev/null", "commit", "-m", "chore: set up");
  return stage;
}

const commitOf = (name) => `git add ${name}.js && git commit -m "feat: add the ${name}" ${name}.js`;

function entryOf(repo, name) {
  const entries = JSON.parse(repo.whytrail(["history", `${name}.js`, "--stored", "--json"]).stdout);
  expect(entries).toHaveLength(1);
  return entries[0];
}

test.each(Object.keys(DRIVERS))(
  "%s and its subagent get the brief, it is warned and asked once, and the entry has its reason",
  async (cli) => {
    // Copilot runs Claude Code's hooks too, and must not be told by both.
    const stage = await connectedStage(cli, "claude");
    const { repo, model } = stage;
    const { shell, write, edit, log, delegate } = DRIVERS[cli];
    repo.commit(DECIDED, { "data.js": "export const folder = 'data';\n" });
    if (QUOTED.includes(cli)) repo.whytrail(["conversations", "on"]);
    const file = join(repo.dir, "queue.js");
    const turns = [
      { calls: [delegate("Look around.")] },
      { calls: [write(file, `${IMPORT}\n${codeOf("queue")}`)] },
      { calls: [edit(file, IMPORT, 'import Redis from "ioredis";')] },
      { text: `## Why\n\n${whyOf("queue")}`, calls: [shell(commitOf("queue"))] },
      { calls: [log("Keep jobs in SQLite", "A second server is too much to run")] },
      { calls: [shell(commitOf("queue"))] },
    ];
    const isMain = ({ text }) => text.includes("Marmalade");
    const finish =
      cli === "gemini" ? { calls: [{ tool: "complete_task", input: { result: "Done." } }] } : "Done.";
    model.answerWith((request) => (isMain(request) ? (turns.shift() ?? "Done.") : finish));
    await converse(stage, cli, "Make the queue last. My cat is called Marmalade.");

    const texts = model.requests.filter(isMain).map(({ text }) => text);
    const times = (pattern) => texts.map((text) => text.match(pattern)?.length ?? 0);
    expect(texts[0]).toContain("Decisions (whytrail)");
    expect(times(BRIEF)[0]).toBe(1);
    expect(model.requests.find((request) => !isMain(request))?.text.match(BRIEF)).toHaveLength(1);
    expect(times(WARNED)).toEqual([0, 0, 0, 1, 1, 1, 1]);
    expect(texts.map((text) => ASKED.test(text))).toEqual([false, false, false, false, true, true, true]);
    expect(texts[4]).toMatch(/The commit has these conflicts.*Conflict at queue\.js:1/s);
    const entry = entryOf(repo, "queue");
    expect(entry.producer.tool).toContain(cli);
    expect(entry.decisions).toContainEqual(
      expect.objectContaining({
        title: "Keep jobs in SQLite",
        rationale: "A second server is too much to run",
      }),
    );
    const quotes = [...entry.decisions, ...entry.bugs].filter(({ source }) => source === "conversation");
    expect(quotes.map((quote) => [quote.conversation.agent, JSON.stringify(quote)])).toEqual(
      QUOTED.includes(cli) ? [[cli, expect.stringContaining(whyOf("queue"))]] : [],
    );
    expect(repo.run("grep", ["-r", "Marmalade", ".context", ".git/whytrail"]).stdout).toBe("");
  },
);

test("two conversations at once are each asked, and get their own reasons and quotes", async () => {
  const stage = await connectedStage("claude");
  const { repo, model } = stage;
  const { shell, write, log } = DRIVERS.claude;
  repo.whytrail(["conversations", "on"]);
  const names = ["queue", "cache"];
  const turnsOf = (name) => [
    { calls: [write(join(repo.dir, `${name}.js`), codeOf(name))] },
    { text: `## Why\n\n${whyOf(name)}`, calls: [shell(commitOf(name))] },
    { calls: [log(`Keep the ${name} on disk`, `The ${name} must outlive a restart`)] },
    { calls: [shell(commitOf(name))] },
    "Done.",
  ];
  // They take turns, so both have logged before either commits, and git's index has one writer at a time.
  const scripts = names.map(turnsOf);
  const waiting = [];
  let next = 0;
  const asked = new Set();
  model.answerWith(({ text }) => {
    const own = names.findIndex((name) => text.includes(`Work on the ${name}.`));
    if (ASKED.test(text)) asked.add(names[own]);
    const answer = new Promise((resolve) => {
      waiting[own] = resolve;
    });
    while (names.every((_, at) => waiting[at] || scripts[at].length === 0) && waiting[next]) {
      waiting[next](scripts[next].shift());
      waiting[next] = undefined;
      next = 1 - next;
    }
    return answer;
  });
  await Promise.all(names.map((name) => converse(stage, "claude", `Work on the ${name}.`)));

  expect([...asked]).toEqual(names);
  for (const [at, name] of names.entries()) {
    const { decisions, bugs } = entryOf(repo, name);
    const reasons = JSON.stringify([decisions, bugs]);
    expect(reasons).toContain(`The ${name} must outlive a restart`);
    expect(reasons).toContain(whyOf(name));
    expect(reasons).not.toContain(names[1 - at]);
  }
});
