import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { addLateNote, forgetEntry } from "@whytrail/capture";
import { findRepo } from "@whytrail/git";
import { tempRepo } from "@whytrail/testing/vitest";
import { expect, test } from "vitest";
import { findEntries, getEntry } from "../entries.ts";
import { FILE, id, line, summaries } from "../fixtures/repo.ts";

const TITLE = "Drop the bluebird gateway";
const BODY = "We left because bluebird is going\nbankrupt. Hush.";
const TEAMMATE = "* Retry twice\n\nWe retry only twice because the acquirer bans merchants.";
const CODE = "// Keep this at 3, because bluebird sues anyone who sends more.\nconst limit = 3;\n";

const forget = async (repo, reference) =>
  forgetEntry(await findRepo(repo.dir), (await getEntry(repo.dir, reference)).entry);
const shown = async (repo) => JSON.stringify((await findEntries(repo.dir)).entries);
const cached = (repo) =>
  ["commits.db", "index.db"]
    .map((name) => readFileSync(join(repo.dir, ".git/whytrail", name), "latin1"))
    .join();

function started() {
  const repo = tempRepo();
  repo.commit("start", { ".context/config.json": "{}" });
  return repo;
}

test.each([
  [`Change the gateway\n\n${BODY}`, ["Change the gateway"]],
  [`feat: ${TITLE} (#4)\n\n${BODY.replace("\n", " ")}\n\nSigned-off-by: A <a@b.c>`, []],
  [`Payments (#4)\n\n* ${TITLE}\r\n\r\n${BODY}\n\n${TEAMMATE}`, ["Payments (#4)"]],
  [`${TITLE} (#4)\n\n* ${TITLE}\n\n${BODY}\n\n${TEAMMATE}`, ["[forgotten]"]],
  [`Revert "${TITLE}"\n\nIt broke the build.`, ["[forgotten]"]],
])("what was forgotten does not come back in %j", async (message, titles) => {
  const repo = started();
  await forget(repo, repo.commit(`${TITLE}\n\n${BODY}`, { "a.ts": CODE }));
  repo.git("commit", "--amend", "--date=2030-01-01T00:00:00Z", "--cleanup=verbatim", "-m", message);
  expect(await summaries(repo)).toEqual([...titles, "start"]);
  expect((await shown(repo)) + cached(repo)).not.toMatch(/bluebird|bankrupt|hush/i);
  expect((await shown(repo)).includes("acquirer bans")).toBe(message.includes("acquirer"));
  const folder = join(repo.dir, ".context/history/forgotten");
  for (const name of readdirSync(folder))
    expect(readFileSync(join(folder, name), "utf8")).not.toMatch(/bluebird/);
  const { entry } = await addLateNote(
    await findRepo(repo.dir),
    "HEAD",
    { decision: "later" },
    async () => undefined,
  );
  expect(JSON.stringify(entry)).not.toMatch(/bluebird/);
});

test("short sentences and the project's stock wording stay in other commits", async () => {
  const repo = started();
  const stock = "This was tested on the staging cluster.";
  repo.commit(`earlier\n\n${stock}`, { a: "1" });
  await forget(repo, repo.commit(`Fix typo\n\n${stock}`, { a: "2" }));
  repo.write({ a: "3" });
  repo.git("commit", "-a", "--date=2030-01-01T00:00:00Z", "-m", `Fix typo\n\n${stock}`);
  expect(await summaries(repo, "staging")).toEqual(["Fix typo", "earlier"]);
});

test.each([
  ["before", `\n\nContext-Id: ${id(1)}`],
  ["after", `\n\nContext-Id: ${id(1)}`],
  ["after", ""],
])("forgetting one entry %s a host's squash leaves the rest of its message (%j)", async (when, trailer) => {
  const repo = started();
  const message = `${TITLE}\n\n${BODY}${trailer}`;
  const squash = `Payments (#4)\n\n* ${message}\n\n* kept\n\n${TEAMMATE}`;
  repo.commit(when === "before" ? message : squash, { a: "1", [FILE]: line(1, TITLE) + line(2, "kept") });
  expect(await shown(repo)).toMatch(/bankrupt/);
  await forget(repo, id(1));
  if (when === "before") repo.git("commit", "--amend", "-m", squash);
  expect(await summaries(repo, "acquirer")).toEqual(["Payments (#4)"]);
  expect(await summaries(repo, "kept")).toContain("kept");
  expect((await shown(repo)) + cached(repo)).not.toMatch(/bluebird|bankrupt|hush/i);
});

test("a squash that does not say which words are the forgotten entry's is hidden whole", async () => {
  const repo = started();
  repo.commit(`Payments (#4)\n\n${BODY}`, { a: "1", [FILE]: line(1, TITLE) + line(2, "kept") });
  await forget(repo, id(1));
  expect((await summaries(repo)).sort()).toEqual(["kept", "start"]);
  expect(await shown(repo)).not.toMatch(/bluebird/);
});
