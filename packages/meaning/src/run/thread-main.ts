// The entry of dist/cli/meaning/run.mjs: a thread that answers lists of texts with their vectors, in order.
import { on } from "node:events";
import { dirname } from "node:path";
import { parentPort, workerData } from "node:worker_threads";
import { toFailure } from "../errors.ts";
import { ModelFile } from "../model-file.ts";
import type { EmbedReply } from "../open-model.ts";
import { loadEmbedder } from "./embedder.ts";

const path: string = workerData;
const reply = (message: EmbedReply) => parentPort?.postMessage(message);

try {
  const file = new ModelFile(path);
  const embed = await loadEmbedder(file, file.manifest(), dirname(path));
  for await (const [texts] of parentPort ? on(parentPort, "message") : []) {
    const vectors = [];
    for (const text of texts) vectors.push(await embed(text));
    reply({ vectors });
  }
} catch (error) {
  reply(toFailure(error, "Running the model"));
}
