import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { readAhead } from "./read-ahead.ts";

function source(count) {
  const state = { made: 0, isClosed: false };
  async function* chunks() {
    try {
      while (state.made < count) yield Buffer.from([state.made++]);
      throw new Error("gave up");
    } finally {
      state.isClosed = true;
    }
  }
  return { state, chunks: chunks() };
}

test("fetches up to the limit, and closes the source when the reader leaves", async () => {
  const { state, chunks } = source(100);
  for await (const _ of readAhead(chunks, 10)) {
    await setImmediate();
    expect(state.made).toBe(11);
    break;
  }
  expect(state).toEqual({ made: 11, isClosed: true });
});

test.each([2, 100])("gives every chunk that came before a failure, with a limit of %i", async (limit) => {
  const seen = [];
  const read = async () => {
    for await (const chunk of readAhead(source(5).chunks, limit)) {
      await setImmediate();
      seen.push(chunk[0]);
    }
  };
  await expect(read()).rejects.toThrow("gave up");
  expect(seen).toEqual([0, 1, 2, 3, 4]);
});
