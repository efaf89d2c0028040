import { expect, test } from "vitest";
import { findWords, fold, stem } from "../tokens.ts";
import { CHINESE } from "./chinese.ts";
import { synonymsAtStart } from "./lookup.ts";
import { NEAR } from "./near.ts";
import { SAME } from "./same.ts";

test("every member of a group leads to all the others", () => {
  const lost = [SAME, NEAR, CHINESE]
    .flatMap((table) => table.trim().split("\n"))
    .map((group) => group.split(", "))
    .flatMap((members) =>
      members.filter((member) => {
        const keys = findWords(member).flatMap(({ text, isCjk }) => (isCjk ? [...text] : [stem(fold(text))]));
        const found = synonymsAtStart(keys).map(({ text }) => text);
        return members.some((other) => other !== member && !found.includes(other));
      }),
    );
  expect(lost).toEqual([]);
});
