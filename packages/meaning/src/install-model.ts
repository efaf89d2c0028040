import { randomUUID } from "node:crypto";
import { on } from "node:events";
import { join } from "node:path";
import { type Environment, removeIfPresent, renameWithRetry } from "@whytrail/system";
import { type Failure, ModelError } from "./errors.ts";
import { type InstalledModel, installedModel, modelPath, modelsFolder } from "./installed.ts";
import { openModelFile } from "./open-model.ts";
import { startThread } from "./start-thread.ts";

/** A download is first reported with `done: 0`, before any request. A model that is whole reports nothing. */
type InstallProgress = { step: "download"; done: number; total: number } | { step: "prepare" };

export interface InstallOptions {
  onProgress?: (progress: InstallProgress) => void;
  signal?: AbortSignal;
  env?: Environment;
}

export interface InstallJob {
  nameOrFolder: string;
  /** Where the model is written until it has been seen to run. */
  draft: string;
}

/** `path` is the draft, or an installed copy that is whole. */
interface Written {
  id: string;
  path: string;
}
export type InstallReply = InstallProgress | Failure | Written;

async function write(
  job: InstallJob,
  env: Environment,
  { onProgress, signal }: InstallOptions,
): Promise<Written> {
  const thread = startThread("install", job, env);
  try {
    for await (const [message] of on(thread, "message", { signal })) {
      const reply: InstallReply = message;
      if ("id" in reply) return reply;
      if ("fault" in reply) throw new ModelError(reply.fault, reply.message);
      onProgress?.(reply);
    }
    throw new ModelError("failed", "Installing the model stopped early.");
  } finally {
    await thread.terminate();
  }
}

/** It also leaves the snapshot that makes the first query quick. */
async function tryOut(path: string, env: Environment): Promise<void> {
  const model = openModelFile(path, env);
  await model.embed(["Why?"]).finally(model.close);
}

/**
 * Downloads a known model, or reads a folder, into the user's cache. A copy that is already there is checked from end
 * to end, and replaced if it is damaged. Two at once need no lock: each renames a whole draft of its own into place.
 * Throws a `ModelError`, or an `AbortError`.
 */
export async function installModel(
  nameOrFolder: string,
  options: InstallOptions = {},
): Promise<InstalledModel> {
  const { signal, env = process.env } = options;
  const draft = join(modelsFolder(env), `${randomUUID()}.draft`);
  try {
    const { id, path } = await write({ nameOrFolder, draft }, env, options);
    await tryOut(path, env);
    signal?.throwIfAborted();
    if (path === draft) renameWithRetry(draft, modelPath(id, env));
    return installedModel(id, env);
  } finally {
    removeIfPresent(draft);
  }
}
