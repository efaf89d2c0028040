import { tempRepo } from "@whytrail/testing/vitest";
import { expect, test } from "vitest";
import { headOf } from "./branch.ts";
import { findRepo } from "./repo.ts";

test("HEAD is what git says, whether its branch is unborn, packed, moved on or left", async () => {
  const made = tempRepo();
  const repo = await findRepo(made.dir);
  expect(await headOf(repo)).toBeUndefined();
  const first = made.commit("first");
  made.git("pack-refs", "--all");
  expect(await headOf(repo)).toBe(first);
  const second = made.commit("second");
  expect(await headOf(repo)).toBe(second);
  made.git("switch", "-q", "--detach", first);
  expect(await headOf(repo)).toBe(first);
});
