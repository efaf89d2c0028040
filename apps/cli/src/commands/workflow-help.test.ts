import { tempRepo } from "@whytrail/testing/vitest";
import { expect, test } from "vitest";

test("the help of `workflow run` says that it commits and pushes", () => {
  expect(tempRepo().whytrail(["workflow", "run", "--help"]).stdout).toMatch(/commits.*pushes/s);
});
