import { cpSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { type InstalledModel, installModel, ModelError, modelPath, SMALL_MODEL } from "@whytrail/meaning";
import type { Environment } from "@whytrail/system";

const { WHYTRAIL_TEST_CACHE, XDG_CACHE_HOME } = process.env;
const cache = join(
  WHYTRAIL_TEST_CACHE || XDG_CACHE_HOME || join(homedir(), ".cache"),
  "whytrail-test-models",
);
const cacheEnv = { ...process.env, XDG_CACHE_HOME: cache };
let installing: Promise<InstalledModel> | undefined;

/** Downloads the real small model, unless an earlier run has. */
export function cachedModel(): Promise<InstalledModel> {
  installing ??= installModel(SMALL_MODEL, { env: cacheEnv });
  return installing;
}

export const isUnreachable = (error: unknown): error is ModelError =>
  error instanceof ModelError && error.fault === "unreachable";

/**
 * Gives the user of `env` a copy of the real small model, so that installing it there downloads nothing.
 * @param skip Vitest's `context.skip`, or Playwright's `(why) => test.skip(true, why)`
 * @param env a sandbox's, for a CLI that runs in one
 */
export async function smallModel(
  skip: (why: string) => void,
  env: Environment = process.env,
): Promise<InstalledModel> {
  const model = await cachedModel().catch((error) => {
    if (isUnreachable(error)) {
      const why = `Skipped, since it needs the real model. ${error.message}`;
      console.warn(why);
      skip(why);
    }
    throw error;
  });
  // Its snapshot counts only for a model file of the same age.
  const [from, to] = [dirname(modelPath(model.id, cacheEnv)), dirname(modelPath(model.id, env))];
  cpSync(from, to, { recursive: true, preserveTimestamps: true, filter: (path) => !path.endsWith(".draft") });
  return model;
}
