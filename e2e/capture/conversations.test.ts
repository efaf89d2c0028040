import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { ClaudeTranscript } from "@whytrail/testing";
import { expect, test } from "vitest";
import { project, succeeded } from "./project.ts";

const code = (name) =>
  `const ${name}RetryKey = makeIdempotencyKey(${name}Order);\nassert(!card.chargedTwice(${name}Order), 'called again');\n`;
const CAUSE =
  "The retry called `makeIdempotencyKey` again for `cartOrder` and `invoiceOrder`, so `cartRetryKey` and `invoiceRetryKey` changed and the card was charged twice.";

function start(config = undefined) {
  const repo = project("split", { config });
  expect(repo.whytrail(["conversations", "on"]).stdout).toContain("PUSHED");
  const talk = new ClaudeTranscript(repo).prompt("my private words").say(`## Root cause\n\n${CAUSE}`);
  talk.edit("cart.ts", code("cart")).edit("invoice.ts", code("invoice"));
  repo.git("add", "cart.ts");
  return { repo, talk };
}

const quotesOf = (entries) =>
  entries
    .flatMap(({ decisions, bugs }) => [...decisions, ...bugs])
    .filter(({ source }) => source === "conversation");
const waiting = (repo) => JSON.parse(repo.whytrail(["show", "--json"]).stdout).quotes ?? [];

test("a quote is taken once, through a failed commit, an amend, a split, a rebase and a reset", () => {
  const { repo, talk } = start({ history: { layout: "split", record: "reasons" } });
  repo.git("config", "gpg.program", "false");
  expect(repo.gitWith(talk.env, "commit", "-S", "-m", "fix: keep the retry key").stderr).toContain(
    "failed to sign",
  );
  // The shims finish a commit by themselves only once the month has its folder.
  mkdirSync(join(repo.dir, ".context/history/entries", new Date().toISOString().slice(0, 7)), {
    recursive: true,
  });
  const starts = repo.countNodeStarts();
  const { stderr } = repo.gitWith(talk.env, "commit", "-m", "fix: keep the retry key");
  expect(stderr).toMatch(/^whytrail: sealed as \w+ \(1 quote from a conversation\)\n$/);
  expect(starts()).toBe(1);
  const once = [
    { root_cause: expect.stringContaining("charged twice"), conversation: { agent: "claude", id: talk.id } },
  ];
  expect(quotesOf(repo.entries())).toMatchObject(once);
  expect(repo.lines().join()).not.toContain("private words");

  succeeded(repo.gitWith(talk.env, "commit", "--amend", "-m", "fix: keep the cart's retry key"));
  repo.commit("fix: keep the invoice's retry key", { "invoice.ts": code("invoice") });
  succeeded(repo.gitWith(talk.env, "rebase", "--force-rebase", "HEAD~2"));
  expect(quotesOf([...repo.entries(), ...repo.pending()])).toMatchObject(once);

  repo.git("reset", "HEAD~2");
  repo.commit("fix: the invoice's retry key", { "invoice.ts": code("invoice") });
  repo.commit("fix: the cart's retry key", { "cart.ts": code("cart") });
  expect(quotesOf([...repo.entries(), ...repo.pending()])).toMatchObject(once);
  repo.expectClean();
});

test("--no-verify leaves the quote pending, and a forgotten quote is not taken again", () => {
  const { repo } = start();
  const { stderr } = repo.run("git", ["commit", "--no-verify", "-m", "fix: keep the retry key"]);
  expect(stderr).toContain("pending, with 1 quote from a conversation;");
  expect(quotesOf(repo.pending())).toHaveLength(1);
  expect(waiting(repo)).toEqual([]);
  succeeded(repo.whytrail(["forget", repo.id()]));
  repo.git("reset", "--soft", "HEAD^");
  repo.git("commit", "-m", "fix: keep the retry key");
  expect(quotesOf([...repo.entries(), ...repo.pending()])).toEqual([]);
});

test.each(["all", "reasons"])(
  "a message from an editor picks the quote, with history.record %s",
  (record) => {
    const { repo } = start({ history: { layout: "split", record } });
    expect(repo.gitWith({ message: "fix: keep the retry key" }, "commit").stderr).toContain(
      "1 quote from a conversation",
    );
    repo.commit("fix: keep the invoice's retry key", { "invoice.ts": code("invoice") });
    const holders = repo.entries().filter((entry) => quotesOf([entry]).length > 0);
    expect(holders).toMatchObject([
      { summary: "fix: keep the retry key", bugs: [{ source: "conversation" }] },
    ]);
    repo.expectClean();
  },
);

test("a dropped quote is not taken, and uninstall turns conversations off", () => {
  const { repo, talk } = start();
  const [, id] = /\[quote (\w+)\]/.exec(repo.whytrail(["show"]).stdout);
  expect(repo.whytrail(["note", "drop", id]).stdout).toContain("charged twice");
  succeeded(repo.gitWith(talk.env, "commit", "-m", "fix: keep the retry key"));
  expect(quotesOf(repo.entries())).toEqual([]);
  succeeded(repo.whytrail(["uninstall"]));
  expect(existsSync(repo.statePath("conversations"))).toBe(false);
  expect(readdirSync(join(repo.sandbox.env.XDG_CONFIG_HOME, "whytrail/conversations"))).toEqual([]);
});

test("when it is off, no setting turns it on, and when its state is damaged the commit keeps its note", () => {
  const { repo, talk } = start();
  succeeded(repo.whytrail(["conversations", "off"]));
  repo.git("config", "whytrail.conversations", "true");
  succeeded(repo.gitWith(talk.env, "commit", "-m", "fix: keep the retry key"));
  expect(quotesOf(repo.entries())).toEqual([]);

  succeeded(repo.whytrail(["conversations", "on"]));
  repo.write({ ".git/whytrail/conversations/quotes.jsonl/in-the-way": "" });
  repo.note("**Decision**: noted");
  repo.commit("fix: keep the other retry key", { "invoice.ts": code("invoice") });
  expect([repo.titles(), quotesOf(repo.entries())]).toEqual([["noted"], []]);
  expect(repo.read(".git/whytrail/hook.log")).toContain("EISDIR");
});
