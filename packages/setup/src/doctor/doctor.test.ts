import { tempRepo } from "@whytrail/testing/vitest";
import { expect, test } from "vitest";
import { doctor } from "./doctor.ts";

test("a config key that nothing reads is named, and fails nothing", async () => {
  const repo = tempRepo();
  const config = { $schema: "", histroy: {}, commands: { lint: "true", tests: "true" } };
  repo.write({ ".context/config.json": JSON.stringify(config) });
  expect((await doctor(repo.dir))[0]).toMatchObject({
    status: "warn",
    summary: expect.stringMatching(/passed over: histroy, commands\.tests\.$/),
  });
});
