import { SMALL_MODEL } from "@whytrail/meaning";
import { createRepo } from "@whytrail/testing";
import { smallModel } from "@whytrail/testing/model";
import { tempRepo } from "@whytrail/testing/vitest";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { findEntries, getActivity, getEntry } from "../entries.ts";
import { append, id, line, summaries } from "../fixtures/repo.ts";
import { turnMeaningOn } from "../meaning/control.ts";
import { unloadModel } from "../meaning/model.ts";
import { parseQuery } from "../text/parse-query.ts";
import { closenessBy } from "./closeness.ts";

const decided = (title, rationale, ...rejected) => ({
  decisions: [
    { title, rationale, rejected_alternatives: rejected.map(([option, reason]) => ({ option, reason })) },
  ],
});
const HISTORY = [
  line(
    1,
    "add a job queue",
    decided(
      "Keep jobs in Postgres",
      "one backup covers both",
      ["Redis", "a second server to run"],
      ["SQS", ""],
    ),
  ),
  line(
    2,
    "retry uploads",
    decided(
      "Retry uploads",
      "We tried three clients. Each upload is sent again. This is because the proxy drops idle sockets. See the wiki.",
    ),
  ),
  line(3, "the third time is a charm: new logo"),
  line(4, "会话缓存", decided("会话存进内存", "数据库太慢", ["文件缓存", "多台机器无法共享"])),
  line(
    5,
    "shrink pictures",
    decided("Shrink pictures on arrival", "phones struggled to display huge photos"),
  ),
  line(6, "compress images", decided("Compress images", "large photographs loaded slowly on mobile")),
];
const repo = createRepo();
afterAll(() => repo.sandbox.remove());
append(repo, ...HISTORY);

const CASES = [
  ["why not redis", true, "a second server to run"],
  ["Why not SQS?", true, "one backup covers both"],
  ["why did we pick Postgres?", true, "one backup covers both"],
  [
    "why are uploads retried?",
    true,
    "Each upload is sent again. This is because the proxy drops idle sockets.",
  ],
  ["为什么不用文件缓存？", true, "多台机器无法共享"],
  ["postgres", true],
  ["new logo", true],
  ['"new logo" zebra giraffe', true],
  ["when did we get the new logo?", true],
  ["why is there a new logo?", false],
  ["why not kafka", false],
  ["why not kafka for the job queue?", false],
  ["why does the dishwasher queue its rinse cycle?", false],
  ["kubernetes helm chart rollback", false],
  ["为什么洗碗机的数据要加密上报？", false],
];

async function expectCases(dir) {
  for (const [text, answered, sentence] of CASES) {
    const page = await findEntries(dir, { text });
    const strong = page.entries.some(({ match }) => match === "strong");
    expect([page.answered, strong, page.answer?.sentence], text).toEqual([answered, answered, sentence]);
  }
}

test("by words, a question is answered with its reason, or not at all", () => expectCases(repo.dir));

test("only a reason that was given against an option is quoted as that", async () => {
  expect((await findEntries(repo.dir, { text: "why not redis" })).answer.rejected).toBe("Redis");
  expect((await findEntries(repo.dir, { text: "why not sqs" })).answer.rejected).toBeUndefined();
});

test.each([
  ["kubernetes helm chart rollback", undefined],
  ["chart postgres", undefined],
  ["postgers backup", [{ typed: "postgers", meant: "postgres" }]],
  ["postgers bakcup", [{ meant: "postgres" }, { meant: "backup" }]],
])("a word is corrected only if that fits the others: %s", async (text, corrections) => {
  expect([(await findEntries(repo.dir, { text })).corrections]).toMatchObject([corrections]);
});

test.each([
  ["why redis", true, true],
  ["What's the cache for?", true, true],
  ["how come uploads fail", true, true],
  ["How do I clear the cache?", true, false],
  ["为什么登录的时候很慢", true, true],
  ["What was wrong with the cache?", true, false],
  ["怎么清除缓存", true, false],
  ["when clause", false, false],
  ["user?.name", false, false],
  ["-1?", false, false],
])("%s: a question %s, for a reason %s", (text, isQuestion, asksWhy) => {
  expect(parseQuery(text)).toMatchObject({ isQuestion, asksWhy });
});

test("a replaced decision that answers a question leads hundreds of active entries, and pages stay whole", async () => {
  const big = tempRepo();
  append(
    big,
    HISTORY[0],
    line(2, "move to a broker", { supersedes: [id(1)] }),
    ...Array.from({ length: 400 }, (_, n) => line(n + 3, `tune job ${n}`, decided("", "it was slow"))),
  );
  const text = "why are jobs in postgres?";
  const page = await findEntries(big.dir, { text, limit: 3 });
  expect(page.entries.map(({ match }) => match)).toEqual(["strong", "weak", "weak"]);
  expect(page.answer).toMatchObject({ context_id: id(1), trail: [{ context_id: id(2) }] });
  const pages = [];
  for (let offset = 0; offset < page.total; offset += 70)
    pages.push(...(await summaries(big, { text, limit: 70, offset })));
  expect(pages).toEqual(await summaries(big, text));
  expect(new Set(pages).size).toBe(401);
  expect(await findEntries(big.dir, { text, offset: 300 })).toMatchObject({ answered: true });
});

test("a title with a question's words and no reason comes after the entry that answers it", async () => {
  const own = tempRepo();
  const reason = decided("Listen on each connection", "unhandled socket errors end the process");
  append(own, line(1, "add a listener", reason), line(2, "handle socket errors"));
  const { entries, answer } = await findEntries(own.dir, { text: "why are socket errors handled?" });
  expect(entries.map(({ match }) => match)).toEqual(["strong", "weak"]);
  expect(answer.context_id).toBe(id(1));
});

test("with the real model", async ({ skip }) => {
  await smallModel(skip);
  const own = tempRepo();
  append(own, ...HISTORY);
  await turnMeaningOn(own.dir, { model: SMALL_MODEL });
  onTestFinished(unloadModel);
  await expectCases(own.dir);

  const text = "why do we downscale selfies for handsets?";
  expect(await summaries(repo, text)).toEqual([]);
  const { entries, total } = await findEntries(own.dir, { text });
  expect(
    entries
      .slice(0, 2)
      .map(({ summary }) => summary)
      .sort(),
  ).toEqual(["compress images", "shrink pictures"]);
  expect(entries).toHaveLength(total);
  expect(await getActivity(own.dir, { text })).toEqual([]);
  for (const narrowed of [{ text: `${text} -photos` }, { text, since: "2026-01-01T00:06:00Z" }]) {
    const found = await summaries(own, narrowed);
    expect([found[0], found.includes("shrink pictures")]).toEqual(["compress images", false]);
  }
  expect(await summaries(own, `${text} "backup"`)).toEqual(["add a job queue"]);
  expect(await summaries(own, "postgres")).toEqual(["add a job queue"]);

  expect((await getEntry(repo.dir, id(5))).related).toEqual([]);
  expect((await getEntry(own.dir, id(5))).related).toMatchObject([{ context_id: id(6) }]);
});

test("an unknown model only orders entries, and not even that in a history of one", () => {
  const meaning = {
    model: "/models/own",
    scale: () => ({ mean: 0.8, spread: 0.02 }),
    similarityOf: () => new Map([[1, 0.9]]),
  };
  const closeness = closenessBy(meaning, []);
  expect([closeness.isAbsolute, Math.round(closeness.of([1]).get(1))]).toEqual([false, 5]);
  expect(closenessBy({ ...meaning, scale: () => ({ mean: 0.8, spread: 0 }) }, [])).toBeUndefined();
});
