import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { addNote, listNotes } from "@whytrail/capture";
import {
  answerRun,
  appendEvent,
  cancelRun,
  listRuns,
  readRunFile,
  recordRun,
  renderRun,
  waitForRun,
} from "@whytrail/engine";
import { loadKind } from "@whytrail/run-kinds";
import { expect, it } from "vitest";
import { continueReview, endReview } from "./control.ts";
import { json, project } from "./fixtures/project.ts";
import { critique, defence, point } from "./fixtures/replies.ts";
import { reviewKind } from "./kind.ts";
import { changesDue, trackPoints } from "./points.ts";
import { reviewDocument, reviewStatus } from "./status.ts";

const APPROVAL = critique("APPROVE");
const OBJECTION = critique("REQUEST_CHANGES", [point("locking")]);
const ACCEPTS = defence({ P1: "accept" });
const choice = (title) => ({
  decisions: [{ title, reason: "**One** backup.", rejected: [{ option: "SQS", why: "It costs." }] }],
});
const SET_UP = { ".context/config.json": "{}" };

function goOn(home, id, words) {
  continueReview(home, id, { words });
  return waitForRun(home, id);
}
const documentOf = (home, id) => reviewDocument(home, reviewStatus(home, id)).text;
const waiting = async ({ repo }) =>
  (await listNotes(repo)).map(({ findings }) => findings.decisions[0].title);

it.each([
  // The leading space keeps the scripted agent from filling `examined`.
  [' {"points":[],"summary":"I could not read the diff.","verdict":"APPROVE"}', "quotes nothing"],
  [JSON.stringify({ ...APPROVAL, examined: [{ quote: "a line that is nowhere" }] }), "not in the material"],
  [
    JSON.stringify({ blocked: "The diff is missing." }),
    "could not do its work: codex is blocked: The diff is missing.",
  ],
])("takes %s for no approval", async (reply, cause) => {
  const { home, review } = await project(reply);
  const { id, status, question } = await review({ topic: "review my changes" });
  expect([status, question.text]).toEqual(["waiting", expect.stringContaining(cause)]);
  expect((await endReview(home, id)).result).toMatchObject({
    status: "ended",
    consensus: false,
    decisions: [],
  });
});

it.each(["The earlier bug is fixed.", "The change does not affect existing callers."])(
  "takes an approval after: %s",
  async (prose) => {
    const reply = JSON.stringify({ ...APPROVAL, examined: [{ quote: "Redis vs Postgres" }] });
    const { result, usage } = await (await project(`${prose}\n\n${reply}`)).review();
    expect([result.headline, result.reviewed, usage.calls]).toEqual([
      "approved",
      ["Options named in the topic"],
      1,
    ]);
  },
);

it("says that changes are agreed until the reviewer has seen them made, and archives no slip", async () => {
  const agrees = critique("APPROVE", [], { P1: "agree" });
  const objection = critique("REQUEST_CHANGES", [{ ...point("locking"), location: "a.js:1" }]);
  const { repo, home, agents, review } = await project(
    json(objection, agrees, agrees, agrees, APPROVAL, agrees),
    json(ACCEPTS),
  );
  repo.commit("start", { "a.js": "take()\n" });
  repo.write({ "a.js": "takeTwice()\n" });
  const state = await review({ topic: "review my changes", rounds: 2 });
  const { id, result } = state;
  expect(result).toMatchObject({
    headline: "changes agreed",
    changes_due: ["P1"],
    reviewed: ["Diff: uncommitted work", "File: a.js"],
  });
  expect(await renderRun(home, state, loadKind)).toMatch(
    /Status: changes agreed.*Changes agreed: P1 must still be fixed/s,
  );
  expect(reviewKind.notes(result)).toEqual([]);
  expect((await goOn(home, id, "P1 is fixed now")).result.headline).toBe("changes agreed");
  repo.write({ "unrelated.js": "tidy()\n" });
  expect((await goOn(home, id)).result.headline).toBe("changes agreed");
  repo.write({ "a.js": "lock(take)\n" });
  expect((await goOn(home, id)).result.headline).toBe("changes agreed");
  expect((await goOn(home, id)).result).toMatchObject({
    headline: "approved",
    consensus_items: [{ fixed: true }],
  });
  expect(agents.calls("review").at(-1).prompt).toMatch(/await your ruling: P1\..*Rule on P1 by the files/);
  expect(documentOf(home, id)).toMatch(
    /approved the files as they were in round 6.*fixed.*Reviewer: I looked/s,
  );
  expect(documentOf(home, id)).not.toMatch(/Use one table|I accept it|does not mean implemented/);
});

it.each([
  ["src/a.js:3", "", true],
  ["a.js#L3", "", true],
  ["", "The lock is now in `src/a.js`.", true],
  ["", "Fixed.", false],
  ["src/data.js:3", "", false],
  ["lib/a.js", "", false],
])("a point at %j, ruled on with %j, is fixed by a change to src/a.js: %s", (location, reason, isFixed) => {
  const [item] = trackPoints([
    {
      number: 1,
      reviewer: { points: [{ ...point("locking"), id: "P1", location }], rulings: [] },
      author: ACCEPTS,
    },
    {
      number: 2,
      changed_files: ["src/a.js"],
      reviewer: { points: [], rulings: [{ id: "P1", ruling: "agree", reason }] },
    },
  ]);
  expect(Boolean(item.fixed)).toBe(isFixed);
});

it.each(["**plan.md**", "plan.md第3节", "notes/plan.md"])(
  "a point at %j is due in the given docs/plan.md",
  (location) => {
    const accepted = { ...point("locking"), id: "P1", state: "accepted", location };
    expect(changesDue([accepted], "architecture-design", ["docs/plan.md"])).toEqual(["P1"]);
  },
);

it("takes no approval of code that quotes only the topic", async () => {
  const topic = "review my changes to the locking";
  const { repo, review } = await project(JSON.stringify({ ...APPROVAL, examined: [{ quote: topic }] }));
  repo.commit("start", { "a.js": "take()\n" });
  expect((await review({ topic })).question.text).toContain("quotes nothing of the work under review");
});

it("has the text rewritten after a remark, and records the decisions that then stand", async () => {
  const second = { ...defence(), position: "Use Redis streams.", ...choice("Use Redis") };
  const { repo, home, review } = await project(
    json(OBJECTION, APPROVAL),
    json({ ...ACCEPTS, ...choice("Use Postgres") }, second),
  );
  repo.write(SET_UP);
  const { id } = await review({ rounds: 2 });
  expect((await recordRun(home, id, loadKind)).map(({ findings }) => findings.decisions)).toMatchObject([
    [
      {
        title: "Use Postgres",
        rationale: "One backup.",
        rejected_alternatives: [{ option: "SQS", reason: "It costs." }],
      },
    ],
  ]);
  expect(reviewKind.notes((await goOn(home, id)).result)).toEqual([]);
  expect(await waiting(home)).toEqual(["Use Postgres"]);
  await goOn(home, id, "We already run Redis.");
  expect(documentOf(home, id)).toMatch(/Use Redis streams.*We already run Redis/s);
  expect(documentOf(home, id)).not.toMatch(/one table/i);
  await recordRun(home, id, loadKind);
  expect(await waiting(home)).toEqual(["Use Redis"]);
});

it("shows its decisions as they were edited, also after a continue that upholds them", async () => {
  const { repo, home, review } = await project(json({ ...APPROVAL, ...choice("Use Postgres") }));
  repo.write(SET_UP);
  const { id } = await review();
  await recordRun(home, id, loadKind, ([note]) => [{ ...note, decision: "Postgres it is" }]);
  const state = await goOn(home, id);
  await endReview(home, id, "out");
  for (const text of [
    documentOf(home, id),
    repo.read("out/decision.md"),
    await readRunFile(home, id, "decision.md", loadKind),
    await renderRun(home, state, loadKind),
  ])
    expect([text.includes("Decision: Postgres it is"), text.includes("Use Postgres")]).toEqual([true, false]);
});

it("takes back the notes of a reversed approval at once, edited ones too, and no others", async () => {
  const { repo, home, review } = await project(json({ ...APPROVAL, ...choice("Use Postgres") }, OBJECTION), {
    exit: 1,
  });
  repo.write(SET_UP);
  await addNote(home.repo, { decision: "Use Postgres", source: "run" });
  const { id } = await review();
  await recordRun(home, id, loadKind, ([note]) => [{ ...note, decision: "Postgres it is" }]);
  expect((await goOn(home, id, "What of two workers?")).status).toBe("waiting");
  expect(await waiting(home)).toEqual(["Use Postgres"]);
  const { result } = await endReview(home, id);
  expect(result).toMatchObject({ status: "ended", consensus: false });
  expect(result.notices.join()).toContain("taken out of the waiting notes");
});

it("keeps the remark, the approval and its notes when a continue fails", async () => {
  const blocked = { blocked: "No quota." };
  const { repo, home, agents, review } = await project(json(APPROVAL, blocked, APPROVAL));
  repo.write(SET_UP);
  const { id } = await review();
  await recordRun(home, id, loadKind);
  expect((await goOn(home, id, "It must run offline.")).status).toBe("waiting");
  const kept = /Status: approved.*Not yet heard by the reviewer: It must run offline/s;
  expect(documentOf(home, id)).toMatch(kept);
  answerRun(home, id, { choice: "by-hand" });
  expect((await waitForRun(home, id)).result).toMatchObject({
    status: "approved",
    unheard: "It must run offline.",
  });
  expect(documentOf(home, id)).toMatch(kept);
  expect(await waiting(home)).toEqual(["Keep jobs in Postgres"]);
  expect((await goOn(home, id)).result).not.toHaveProperty("unheard");
  expect(agents.calls().at(-1).prompt).toContain("It must run offline.");
});

it.each([
  ["before any reply", json(APPROVAL, { blocked: "No quota." }), "approved", ["Keep jobs in Postgres."]],
  ["after an objection", json(APPROVAL, OBJECTION), "ended", []],
])("a continue that fails and is cancelled %s ends in what stands", async (_, replies, status, titles) => {
  const { repo, home, review } = await project(replies, { exit: 1 });
  repo.write(SET_UP);
  const { id } = await review();
  await goOn(home, id, "It must run offline.");
  await cancelRun(home, id);
  const { result } = await endReview(home, id);
  expect(result).toMatchObject({ status, consensus: status === "approved" });
  expect(reviewKind.notes(result).map(({ decision }) => decision)).toEqual(titles);
  expect(documentOf(home, id)).toContain("It must run offline.");
});

async function released(replies, answer) {
  const made = await project(replies, answer);
  made.repo.write(SET_UP);
  const log = readFileSync(join(import.meta.dirname, "fixtures/events-v1.jsonl"), "utf8");
  const { id, cwd } = JSON.parse(log.split("\n")[0]);
  mkdirSync(join(made.home.folder, id), { recursive: true });
  writeFileSync(
    join(made.home.folder, id, "events.jsonl"),
    log.replace(`"${cwd}"`, JSON.stringify(made.home.cwd)),
  );
  return { ...made, state: listRuns(made.home).runs[0] };
}

it("lists, shows and records a review of the first release", async () => {
  const { home, state } = await released("");
  expect(await renderRun(home, state, loadKind)).toMatch(/Status: changes agreed.*SKIP LOCKED/s);
  await recordRun(home, state.id, loadKind);
  expect(await waiting(home)).toEqual(["Jobs are taken under a lock"]);
});

it("continues such a review, and takes back what that release recorded of it", async () => {
  const { home, state } = await released(json(OBJECTION), json(defence({ P2: "rebut" })));
  const reason = 'Approved in a review of "review my changes" (consensus).';
  await addNote(home.repo, { decision: "Jobs are taken under a lock.", reason, source: "run" });
  for (const type of ["noted", "recorded"]) appendEvent(home, state.id, { type });
  expect((await goOn(home, state.id)).result).toMatchObject({ status: "max-rounds", rounds: 3 });
  expect(await waiting(home)).toEqual([]);
});
