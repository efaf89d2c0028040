import { tempRepo } from "@whytrail/testing/vitest";
import { expect, test } from "vitest";
import { findEntries } from "../entries.ts";
import { append, id, line } from "../fixtures/repo.ts";
import { briefEntry } from "./entry.ts";
import { couldTryMeaning, leadOf, meaningWarning, trailRows, withoutWeakTail } from "./lead.ts";
import { orderedPoints } from "./points.ts";
import { searchAnswer } from "./search-answer.ts";
import { estimateTokens } from "./tokens.ts";

const decided = (n, title, rationale, more = {}, own = {}) =>
  line(n, `step ${n}`, { decisions: [{ title, rationale, source: "note", ...own }], ...more });
const replacing = (n) => ({ supersedes: [id(n)] });

function history(...lines) {
  const repo = tempRepo();
  append(repo, ...lines);
  return async (text) => leadOf(await findEntries(repo.dir, { text }));
}
const trailOf = ({ trail }) => trailRows(trail).map(([label, text]) => `${label} ${text.split(" (")[0]}`);

test("a lead says whether its reason holds, and follows what replaced it to the end", async () => {
  const ask = history(
    decided(1, "Keep jobs in Postgres", "One backup covers both"),
    decided(2, "Move to SQS", "Load outgrew one database", replacing(1)),
    decided(3, "Adopt Kafka", "Events must be replayed", replacing(2)),
    decided(4, "Cache avatars", "Resizing is slow"),
    decided(5, "Drop it", "Stale pictures were shown", { reverts: [id(4)] }),
    decided(6, "Sign webhooks", "Anyone could forge them", {}, { source: "model" }),
    ...[10, 11, 12, 13, 14, 15].map((n) => decided(n, `Palette${n} colours`, `Taste${n}`, replacing(n - 1))),
  );
  const postgres = await ask("why are jobs kept in Postgres?");
  expect(postgres).toMatchObject({
    heading: "Best match, quoted from a note",
    sentence: "One backup covers both",
    about: ["Decision", "Keep jobs in Postgres"],
    rows: [],
    standing: "superseded",
  });
  expect(trailOf(postgres)).toEqual([
    "Then [superseded] Move to SQS: Load outgrew one database",
    "Now Adopt Kafka: Events must be replayed",
  ]);
  expect(await ask("why did we adopt Kafka?")).toMatchObject({ standing: "active", trail: [] });
  const avatars = await ask("why do we cache avatars?");
  expect([avatars.standing, ...trailOf(avatars)]).toEqual([
    "reverted",
    "Undone by Drop it: Stale pictures were shown",
  ]);
  expect((await ask("why sign webhooks?")).heading).toBe("Best match, inferred by a model");
  expect(trailOf(await ask("why Taste10?")).slice(2)).toEqual([
    "Then 2 more replacements",
    "Now Palette15 colours: Taste15",
  ]);
  expect(await ask("postgres")).toBeUndefined();
});

test("a revert that was only read from git is no replacement", async () => {
  const repo = tempRepo();
  repo.commit("feat: cache\n\nDecision: Cache avatars\nReason: Resizing is slow", { "a.ts": "1" });
  repo.git("revert", "--no-edit", "HEAD");
  const lead = leadOf(await findEntries(repo.dir, { text: "why is resizing slow?" }));
  expect(trailOf(lead)).toEqual([expect.stringMatching(/^Undone by /)]);
});

test("a trail ends though its entries replace each other in a ring", async () => {
  const ask = history(
    decided(1, "Keep jobs in Postgres", "One backup", replacing(2)),
    decided(2, "Move to SQS", "Load", replacing(1)),
  );
  expect((await ask("why are jobs kept in Postgres?")).trail.length).toBeLessThan(2);
});

test("a model gets the sentence that was asked about, and the lead's status in the smallest budget", async () => {
  const long = "队列必须保存在数据库里因为一次备份就能覆盖".repeat(30);
  const ask = history(
    decided(1, "Poll", `${"This is background. ".repeat(60)}Proxies drop idle sockets.`),
    line(2, long, { decisions: [{ title: long, rationale: long }] }),
  );
  const { entry } = await ask("why do proxies drop sockets?");
  expect(briefEntry(entry, 200, "proxies")).toContain("Why: … Proxies drop idle sockets.");
  const query = "为什么队列保存在数据库里？";
  const lead = await ask(query);
  const frame = { lead: "Found. ".repeat(40), rest: () => "Left out. ".repeat(12) };
  const text = searchAnswer(frame, { entries: [lead.entry], lead, query }, 500);
  expect(text).toMatch(/Best match.*“队列.*Status: active/s);
  expect(estimateTokens(text)).toBeLessThanOrEqual(500);
});

test.each([
  ["wwwwwww", 5],
  ["swwwwww", 5],
  ["sswsswsww", 7],
  ["sw", 2],
])("of the matches %s, %i are shown", (kinds, shown) => {
  const entries = [...kinds].map((kind) => ({ match: kind === "s" ? "strong" : "weak" }));
  expect(withoutWeakTail(entries)).toHaveLength(shown);
});

test.each([
  [undefined, undefined, false],
  [{ used: false }, undefined, true],
  [{ used: true }, undefined, false],
  [{ used: false, why: "The model is damaged." }, "Searched by words alone. The model is damaged.", false],
  [{ used: true, left: 3 }, expect.stringContaining("3 entries"), false],
  [{ used: true, left: 3, why: "The disk is full." }, expect.stringMatching(/^Search by.*full\.$/), false],
])("what is said of meaning %o", (meaning, warning, isOffered) => {
  expect(meaningWarning({ meaning })).toEqual(warning);
  expect(couldTryMeaning({ answered: false, meaning })).toBe(isOffered);
  expect(couldTryMeaning({ answered: true, meaning })).toBe(false);
});

test("a fix's reason that is also its bug's cause is said once", async () => {
  const reason = "the gateway is slow";
  const bugs = [{ symptom: "step 1", root_cause: reason, fix: "", lesson: "", source: "note" }];
  const lead = await history(decided(1, "Raise the timeout", `${reason}.`, { bugs }))(
    "why raise the timeout?",
  );
  expect(orderedPoints(lead.entry, "").map(({ title }) => title)).toEqual(["Raise the timeout"]);
  expect(lead.rest).toMatchObject({ decisions: [], bugs: [] });
});
