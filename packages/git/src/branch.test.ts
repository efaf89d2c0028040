import { tempRepo } from "@whytrail/testing/vitest";
import { expect, test } from "vitest";
import { readHeadOid } from "./branch.ts";
import { findRepo } from "./repo.ts";

test("HEAD is what git says, whether its branch is unborn, packed, moved on or left", async () => {
  const made = tempRepo();
  const repo = await findRepo(made.dir);
  expect(await readHeadOid(repo)).toBeUndefined();
  const first = made.commit("first");
  made.git("pack-refs", "--all");
  expect(await readHeadOid(repo)).toBe(first);
  const second = made.commit("second");
  expect(await readHeadOid(repo)).toBe(second);
  made.git("switch", "-q", "--detach", first);
  expect(await readHeadOid(repo)).toBe(first);
});
