import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { findRepo } from "@whytrail/git";
import { modelPath, SMALL_MODEL } from "@whytrail/meaning";
import { smallModel } from "@whytrail/testing/model";
import { tempRepo } from "@whytrail/testing/vitest";
import Database from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import { shortHash } from "../build/short-hash.ts";
import { findEntries } from "../entries.ts";
import { append, id, line } from "../fixtures/repo.ts";
import { meaningStatus, turnMeaningOff, turnMeaningOn } from "./control.ts";
import { embedText, isModelLoaded, unloadModel } from "./model.ts";
import { readWithNeighbours, searchWithMeaning } from "./search.ts";
import { storePath } from "./store.ts";
import { readSwitch, switchOn } from "./switch.ts";
import { textsOf } from "./texts.ts";

const TITLES = ["Keep jobs in Postgres", "Paint the buttons blue", "Project bluebird pays by credit card"];

async function turnedOn(skip) {
  const model = await smallModel(skip);
  const repo = tempRepo();
  append(repo, ...TITLES.map((title, n) => line(n + 1, title)));
  repo.commit("start", { ".context/history/commits.jsonl": repo.read(".context/history/commits.jsonl") });
  // The first search embeds these few, and installing would check the whole model each time.
  switchOn(await findRepo(repo.dir), { model: SMALL_MODEL, id: model.id });
  await ask(repo, "anything");
  onTestFinished(unloadModel);
  const store = storePath(await findRepo(repo.dir), model.id);
  const holds = (text) => existsSync(store) && readFileSync(store, "latin1").includes(shortHash(text));
  return { repo, model, store, holds };
}

const summaryOf = (db, { entry }) =>
  db.$client
    .prepare(
      "select json ->> '$.entry.summary' from entries join versions on versions.id = version where entries.id = ?",
    )
    .pluck()
    .get(entry);

/** What ranking is given, without ranking. */
const ask = ({ dir }, text) =>
  searchWithMeaning(dir, {}, { text }, (db, _state, meaning) => ({
    closest: meaning?.nearest(1).map((found) => summaryOf(db, found))[0],
  }));

const decision = (title, rationale, rejected_alternatives = []) => ({
  title,
  rationale,
  rejected_alternatives,
});

test.each([
  [{ summary: "Use `pg` (#12) https://example.com/a" }, ["Use pg"]],
  [{ summary: "#12" }, ["#12"]],
  [{ summary: "feat: Use pg", decisions: [decision("Use pg", "One backup")] }, ["feat: Use pg. One backup"]],
  [
    {
      summary: "Queue",
      decisions: [decision("Use pg", "", [{ option: "Redis", reason: "a server" }]), decision("Adds pg", "")],
      bugs: [{ symptom: "Lost jobs", root_cause: "No  lock" }],
    },
    [
      "Queue. Use pg. Not Redis: a server",
      "Queue. Lost jobs. No lock",
      "Queue. Use pg. Not Redis: a server. Lost jobs. No lock. Adds pg",
    ],
  ],
])("the texts by which stored vectors are found: %j", (entry, texts) =>
  expect(textsOf({ entry: { decisions: [], bugs: [], ...entry } })).toEqual(texts),
);

test("entries are found by meaning, new ones follow, and stored vectors serve a new index and a worktree", async ({
  skip,
}) => {
  const { repo, store } = await turnedOn(skip);
  expect(await ask(repo, "which database? -colour")).toEqual({ closest: TITLES[0], meaning: { used: true } });
  repo.commit("Retry when the network drops", { a: "1" });
  const twice = await Promise.all([ask(repo, "flaky connection"), ask(repo, "flaky connection")]);
  expect(twice.map(({ closest }) => closest)).toEqual(Array(2).fill("Retry when the network drops"));
  const before = readFileSync(store);
  rmSync(join(repo.dir, ".git/whytrail/index.db"));
  repo.git("worktree", "add", "../linked");
  for (const dir of [repo.dir, join(repo.dir, "../linked")])
    expect(await ask({ dir }, "what colour?")).toEqual({ closest: TITLES[1], meaning: { used: true } });
  expect(readFileSync(store).equals(before)).toBe(true);
  // A revision may take the row of the text that it replaces.
  append(repo, line(2, "Send mail in batches", { revised_at: "2027-01-01T00:00:00Z" }));
  expect((await ask(repo, "newsletter")).closest).toBe("Send mail in batches");
  expect((await ask(repo, "what colour?")).closest).not.toBe(TITLES[1]);

  unloadModel();
  append(repo, line(5, "Keep sessions in MySQL"));
  for (const text of ["", id(1), '"keep jobs" -blue', "-blue"])
    expect(await findEntries(repo.dir, { text })).not.toHaveProperty("meaning");
  const related = await readWithNeighbours(repo.dir, {}, (_db, _state, near) => near.nearestTo(1, 9));
  expect(related.map(({ entry }) => entry)).not.toContain(1);
  expect(related).toHaveLength(3);
  expect(isModelLoaded(readSwitch(await findRepo(repo.dir)))).toBe(false);
  expect(await turnMeaningOff(repo.dir)).toMatchObject({
    on: false,
    model: SMALL_MODEL,
    entries: 5,
    embedded: 4,
  });
  expect(await ask(repo, "database")).toEqual({ meaning: { used: false } });
});

test("what is denied or forgotten is erased, also while off, and a laxer worktree does not put it back", async ({
  skip,
}) => {
  const { repo, holds } = await turnedOn(skip);
  repo.git("worktree", "add", "../linked");
  repo.write({ ".context/config.json": '{"redact":{"deny":["bluebird"]}}' });
  await findEntries(repo.dir);
  expect(TITLES.map(holds)).toEqual([true, true, false]);
  expect(await ask({ dir: join(repo.dir, "../linked") }, "database")).toEqual({
    closest: TITLES[0],
    meaning: { used: true, left: 1, why: expect.stringContaining("another worktree") },
  });
  expect((await ask(repo, "payment")).closest).toBe("Project [REDACTED] pays by credit card");
  await turnMeaningOff(repo.dir);
  repo.write({ [`.context/history/forgotten/${id(2)}.json`]: "{}" });
  await findEntries(repo.dir);
  expect(TITLES.map(holds)).toEqual([true, false, false]);
});

test("a search outlasts another that unloads the model, a BOM in the switch, and an emptied sketch", async ({
  skip,
}) => {
  const { repo } = await turnedOn(skip);
  const clone = await findRepo(repo.dir);
  const vector = embedText({ repo: clone, on: readSwitch(clone) }, "database");
  unloadModel();
  expect(await vector).toHaveLength(384);
  const path = ".git/whytrail/meaning/switch.json";
  repo.write({ [path]: `\ufeff${repo.read(path)}` });
  new Database(join(repo.dir, ".git/whytrail/index.db"))
    .exec("update sketches set data = x'' where entry = 3; update sketched set stamp = 'new'")
    .close();
  expect(await ask(repo, "database")).toMatchObject({ closest: TITLES[0], meaning: { used: true } });
});

test("embedding ends when the index cannot be kept", async ({ skip }) => {
  const { repo } = await turnedOn(skip);
  rmSync(join(repo.dir, ".git/whytrail/index.lock"));
  mkdirSync(join(repo.dir, ".git/whytrail/index.lock"));
  append(repo, line(4, "Send mail in batches"));
  await expect(turnMeaningOn(repo.dir)).rejects.toThrow("cannot be written");
});

test("after damage, search goes by words and says why, until it is mended", async ({ skip }) => {
  const { repo, model, store } = await turnedOn(skip);
  const why = async () => {
    const { entries, meaning } = await findEntries(repo.dir, { text: "postgres" });
    expect(entries[0].summary).toBe(TITLES[0]);
    return meaning.used ? "used" : meaning.why;
  };
  writeFileSync(store, "corrupt".repeat(1000));
  expect(await turnMeaningOn(repo.dir)).toMatchObject({ embedded: 3 });
  new Database(store).exec("update vectors set vector = zeroblob(length(vector))").close();
  rmSync(join(repo.dir, ".git/whytrail/index.db"));
  expect(await why()).toMatch(/vectors were damaged/);
  // A background process makes them again, and ends.
  await expect
    .poll(() => meaningStatus(repo.dir), { timeout: 60_000, interval: 200 })
    .toMatchObject({ embedded: 3, working: false });
  expect(await why()).toBe("used");
  unloadModel();
  const whole = readFileSync(modelPath(model.id));
  rmSync(modelPath(model.id));
  expect(await why()).toMatch(/missing.*`whytrail meaning on`/);
  // Only some queries read this part.
  writeFileSync(modelPath(model.id), whole.fill(7, 1000, 2000));
  expect(await why()).toMatch(/damaged/);
  expect((await meaningStatus(repo.dir)).problem).toMatch(/damaged.*`whytrail meaning on`/);
  new Database(store).exec("update about set hiding = 'null'").close();
  rmSync(join(repo.dir, ".git/whytrail/index.db"));
  repo.write({ ".git/whytrail/meaning/switch.json": "{" });
  expect(await why()).toMatch(/switch.*damaged/);
  await turnMeaningOff(repo.dir);
  expect(await why()).toBeUndefined();
});
