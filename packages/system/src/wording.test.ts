import { expect, test } from "vitest";
import { counted, excerpt, firstLetters, listFirstTen, oneLine, shorten } from "./wording.ts";

test.each([
  [counted(1, "file"), "1 file"],
  [counted(0, "file"), "0 files"],
  [counted(1234567, "entry", "entries"), "1,234,567 entries"],
  [listFirstTen([..."ab"]), "a, b"],
  [listFirstTen([..."abcdefghijkl"]), "a, b, c, d, e, f, g, h, i, j and 2 more"],
  [excerpt("abc", 3), "abc"],
  [excerpt("ab😀", 3), "ab…"],
  [oneLine(" a\n\tb c ", 3), "a b…"],
  [firstLetters("ab😀", 3), "ab😀"],
  [firstLetters("ab😀c", 3), "ab😀…"],
  [shorten("queues use", 10), "queues use"],
  [shorten("queues use Postgres", 10), "queues…"],
  [shorten("queues use Postgres", 10, 0.7), "queues us…"],
])("%s reads %s", (made, expected) => {
  expect(made).toBe(expected);
});
