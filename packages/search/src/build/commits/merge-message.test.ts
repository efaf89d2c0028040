import { expect, test } from "vitest";
import { ownMergeMessage } from "./merge-message.ts";

test.each([
  ["Merge branch 'topic'", ""],
  ["Merge pull request #7 from a/b\n\nTrack session access", "Track session access"],
  ["Merge commit from fork\n\nTrack session access", "Track session access"],
  [
    "Merge branch 'topic'\n\nKept ours, since it is faster.",
    "Merge branch 'topic'\n\nKept ours, since it is faster.",
  ],
])("the own words of %j are %j", (message, own) => {
  expect(ownMergeMessage(message)).toBe(own);
});
