import { setUpRunKind } from "@whytrail/testing/runs";
import { expect, test } from "vitest";
import { recordRun } from "../actions/record.ts";
import { readRecorded, recordedList } from "./recorded.ts";

test("a bug is read back as it was edited, without the note that was left out", async () => {
  const { repo, home, load, finish } = await setUpRunKind({
    execute: async () => "done",
    notes: () => [{ bug: "It crashes", cause: "A guess" }, { decision: "Retry" }],
  });
  repo.write({ ".context/config.json": "{}" });
  const { id } = await finish();
  await recordRun(home, id, load, ([bug]) => [{ ...bug, cause: "An empty cart" }]);
  expect(recordedList(readRecorded(home, id))).toBe("- Bug: It crashes\n  - Cause: An empty cart");
});
