import { randomUUID } from "node:crypto";
import { on } from "node:events";
import { join } from "node:path";
import { type Environment, removeIfPresent } from "@whytrail/system";
import { type Failure, ModelError } from "./errors.ts";
import { type InstalledModel, installedModel, modelsFolder } from "./installed.ts";
import { startThread } from "./start-thread.ts";

/** A download is first reported with `done: 0`, before any request. A model that is whole reports nothing. */
export type InstallProgress = { step: "download"; done: number; total: number } | { step: "prepare" };

export interface InstallOptions {
  onProgress?: (progress: InstallProgress) => void;
  signal?: AbortSignal;
  env?: Environment;
}

export interface InstallJob {
  nameOrFolder: string;
  /** Where the model is written until it is whole. */
  draft: string;
}
export type InstallReply = InstallProgress | Failure | { id: string };

/**
 * Downloads a known model, or reads a folder, into the user's cache. A copy that is already there is checked from end
 * to end, and replaced if it is damaged. Throws a `ModelError`, or an `AbortError`.
 */
export async function installModel(
  nameOrFolder: string,
  { onProgress, signal, env = process.env }: InstallOptions = {},
): Promise<InstalledModel> {
  const job: InstallJob = { nameOrFolder, draft: join(modelsFolder(env), `${randomUUID()}.draft`) };
  const thread = startThread("install", job, env);
  try {
    for await (const [message] of on(thread, "message", { signal })) {
      const reply: InstallReply = message;
      if ("id" in reply) return installedModel(reply.id, env);
      if ("fault" in reply) throw new ModelError(reply.fault, reply.message);
      onProgress?.(reply);
    }
    throw new ModelError("failed", "Installing the model stopped early.");
  } finally {
    await thread.terminate();
    removeIfPresent(job.draft);
  }
}
