import type { Environment } from "@whytrail/system";
import { type Failure, ModelError, toFailure } from "./errors.ts";
import { describeModelFile, type InstalledModel, modelPath } from "./installed.ts";
import { startThread } from "./start-thread.ts";

export interface Model extends InstalledModel {
  /**
   * A unit vector for each text, from its first 128 tokens. Calls are answered in order, so keep them small where a
   * query may have to wait. After a failure, every call fails: open the model again.
   */
  embed(texts: readonly string[]): Promise<Float32Array[]>;
  close(): Promise<void>;
}

export type EmbedReply = { vectors: Float32Array[] } | Failure;

/**
 * Returns at once: the model loads and runs in a thread, even while this one is busy. An idle model does not keep the
 * process alive. Damage beyond the manifest is thrown by `embed`, as a `ModelError`.
 * @param model an id, or the name of a known model
 */
export function openModel(model: string, env: Environment = process.env): Model {
  return openModelFile(modelPath(model, env), env);
}

export function openModelFile(path: string, env: Environment): Model {
  const installed = describeModelFile(path);
  const thread = startThread("run", path, env);
  const waiting: { resolve(vectors: Float32Array[]): void; reject(error: Error): void }[] = [];
  let ended: ModelError | undefined;

  async function end({ fault, message }: Failure): Promise<void> {
    ended ??= new ModelError(fault, message);
    for (const call of waiting.splice(0)) call.reject(ended);
    await thread.terminate();
  }
  const close = () => end({ fault: "failed", message: "The model has been closed." });

  thread.on("message", (reply: EmbedReply) => {
    if ("fault" in reply) return void end(reply);
    waiting.shift()?.resolve(reply.vectors);
    if (waiting.length === 0 && !ended) thread.unref();
  });
  thread.on("error", (error) => end(toFailure(error, "Running the model")));
  thread.on("exit", close);
  thread.unref();

  const embed = (texts: readonly string[]) =>
    new Promise<Float32Array[]>((resolve, reject) => {
      if (ended) throw ended;
      thread.postMessage(texts);
      thread.ref();
      waiting.push({ resolve, reject });
    });
  return { ...installed, embed, close };
}
