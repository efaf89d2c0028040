import { expect, test } from "vitest";
import { timeLimitLabel, withoutHeadline } from "./labels.ts";

test.each([
  ["res.retryAfter(ms) rounds up.", "res.retryAfter(ms) rounds up."],
  ["No consensus: the user ended the review.", "The user ended the review."],
  [
    "Approved, with no consensus on 1 point. res.send is safe.",
    "Approved, apart from 1 point. res.send is safe.",
  ],
])("a banner shows %j as %j", (conclusion, shown) => expect(withoutHeadline(conclusion)).toBe(shown));

test("only a short time limit shows a fraction", () => {
  expect([60.3, 60.7, 1.5].map(timeLimitLabel)).toEqual(["60 min", "60 min", "1.5 min"]);
});
