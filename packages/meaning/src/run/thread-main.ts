// The entry of dist/cli/meaning/run.mjs: a thread that answers lists of texts with their vectors, in order.
import { on } from "node:events";
import { parentPort, workerData } from "node:worker_threads";
import { toFailure } from "../errors.ts";
import { ModelFile } from "../model-file.ts";
import type { EmbedReply } from "../open-model.ts";
import { loadEmbedder } from "./embedder.ts";

const path: string = workerData;
const reply = (message: EmbedReply) => parentPort?.postMessage(message);

try {
  const embed = await loadEmbedder(new ModelFile(path));
  for await (const [texts] of parentPort ? on(parentPort, "message") : [])
    reply({ vectors: texts.map(embed) });
} catch (error) {
  reply(toFailure(error, "Running the model"));
}
