import { findRepo } from "@whytrail/git";
import { tempRepo } from "@whytrail/testing/vitest";
import { expect, test } from "vitest";
import { findQuote } from "./answer.ts";
import { Distiller } from "./distiller.ts";

const PROSE =
  "Done.\n- It is **not** true that `retry.ts` needs a lock for each file. It’s per folder.\n因为队列会打乱上传的顺序。好。";
const SENTENCE = "It is not true that `retry.ts` needs a lock for each file.";

test.each([
  ["retry.ts needs a lock   for each file", SENTENCE],
  ["It is not true that retry.ts needs a lock for each file.", SENTENCE],
  ["a lock for each file. It's per folder", `${SENTENCE} It’s per folder.`],
  ["队列会打乱上传的顺序", "因为队列会打乱上传的顺序。"],
  ["It is true that retry.ts needs a lock", undefined],
  ["a lock", undefined],
  ["", undefined],
])("the quote %j", (quoted, found) => expect(findQuote(PROSE, quoted)).toBe(found));

async function setUp(usage, onCall = (_count) => {}) {
  const repo = await findRepo(tempRepo().dir);
  const made = { calls: 0 };
  const call = async () => {
    onCall(++made.calls);
    return { text: '{"decisions":[]}', usage };
  };
  const roster = { agents: [{ name: "bot", kind: "command", call }], timeoutMs: 1000, keyVariables: [] };
  const conversation = { agent: "claude", id: "1" };
  const passages = [..."abcd"].map((prose) => ({
    commit: prose,
    message: "",
    files: [],
    conversation,
    prose,
    recorded: [],
  }));
  return { made, passages, distiller: (budget = {}) => new Distiller(repo, { roster, name: "bot" }, budget) };
}

test.each([
  [{ tokens: 25_000 }, { input: 9000, output: 1000 }, 2],
  [{ tokens: 10 }, {}, 0],
  [{ cost_usd: 1 }, { costUsd: 0.3 }, 3],
  [{ cost_usd: 1 }, {}, 1],
])("a budget of %j, with calls of %j", async (budget, usage, calls) => {
  const { made, passages, distiller } = await setUp(usage);
  const limited = distiller(budget);
  await limited.ask(passages);
  expect(made.calls).toBe(calls);
  expect(limited.read(passages).status).toMatchObject({ unasked: 4 - calls, problems: [expect.any(String)] });
});

test("an interrupted run does not pay again for the answers that it got", async () => {
  const stop = new AbortController();
  const { made, passages, distiller } = await setUp({}, (count) => count === 2 && stop.abort());
  await expect(distiller().ask(passages, stop.signal)).rejects.toThrow();
  await distiller().ask(passages);
  expect(made.calls).toBe(4);
});
