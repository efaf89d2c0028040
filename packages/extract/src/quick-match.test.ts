import { expect, test } from "vitest";
import { cued, hasWord, isOneOf, mentions } from "./quick-match.ts";

test("a list gives the same answers before and after it is compiled", () => {
  const cues = "^see |a.b|(|^[|因";
  const words = "^so|used to|no";
  const answers = () => [
    ["See this", "I see it", "xA.By", "axb", "f(", "[x]", "x[", "原因", ""].filter((text) =>
      mentions(cues, text),
    ),
    ["so, yes", "soon", "and so", "it used to.", "unused to", "note no", "no_", "No"].filter((text) =>
      hasWord(words, text),
    ),
  ];
  for (let round = 0; round < 100; round++)
    expect(answers()).toEqual([
      ["See this", "xA.By", "f(", "[x]", "原因"],
      ["so, yes", "it used to.", "note no"],
    ]);
});

test("only a whole item is one of a list", () => {
  expect(["ab", "a", "ab|c", "", undefined].filter((text) => isOneOf("ab|c", text))).toEqual(["ab"]);
});

test("a cued pattern needs both its cue and a match", () => {
  const pattern = cued("over", /\d+/);
  expect(["Over 12", "over", "12"].map((text) => pattern.exec(text)?.[0])).toEqual([
    "12",
    undefined,
    undefined,
  ]);
});
