import { onTestFinished } from "vitest";
import { createRepo, type TestRepo } from "./repo.ts";

/** A repository that is removed when the running test ends. */
export function tempRepo(initArgs: readonly string[] = [], name?: string): TestRepo {
  const repo = createRepo(initArgs, name);
  onTestFinished(() => repo.sandbox.remove());
  return repo;
}
