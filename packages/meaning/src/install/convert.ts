import { closeSync, fsyncSync, openSync } from "node:fs";
import { dirname } from "node:path";
import { errorMessage } from "@whytrail/system";
import * as z from "zod/mini";
import { ModelError } from "../errors.ts";
import { modelId } from "../known-models.ts";
import { type Manifest, ModelFile, ModelWriter } from "../model-file.ts";
import { loadEmbedder } from "../run/embedder.ts";
import { BERT_TYPES, writeBert } from "./bert.ts";
import { readJson, readPart, type SourceFile, unsupported } from "./source.ts";
import { writeTokenizer } from "./write-tokenizer.ts";

const Config = z.object({ model_type: z.string(), architectures: z.nullish(z.array(z.string())) });

function poolingOf(file: SourceFile | undefined): Manifest["pooling"] {
  if (!file) return "mean";
  const settings = readJson(file, z.record(z.string(), z.unknown()));
  const chosen = Object.keys(settings).filter(
    (key) => key.startsWith("pooling_mode_") && settings[key] === true,
  );
  const mode = String(
    settings.pooling_mode ?? chosen.map((key) => key.slice("pooling_mode_".length)).join(" and "),
  );
  if (mode === "cls" || mode === "cls_token") return "cls";
  if (mode === "mean" || mode === "mean_tokens") return "mean";
  throw unsupported(`its pooling is ${mode || "not named"}, not CLS or mean`);
}

/** Writes a model's published files as one model file, and proves that it runs. */
export async function convert(name: string, files: SourceFile[], path: string): Promise<void> {
  const find = (pattern: RegExp) => files.find((file) => pattern.test(file.path));
  const [config, tokenizer, weights] = [/^config/, /^tokenizer/, /\.(safetensors|onnx)$/].map(find);
  if (!config || !tokenizer || !weights) throw unsupported("one of its files is missing");
  const { model_type, architectures } = readJson(config, Config);
  const isOnnx = weights.path.endsWith(".onnx");
  if (!isOnnx && !BERT_TYPES.includes(model_type)) {
    throw unsupported(`its architecture is ${model_type}. Safetensors must be ${BERT_TYPES.join(" or ")}`);
  }
  const task = architectures?.find((architecture) => /Classification|QuestionAnswering/.test(architecture));
  if (task) throw unsupported(`it is a ${task}, not an embedding model`);
  const pooling = poolingOf(find(/^1_Pooling/));

  const descriptor = openSync(path, "wx");
  const out = new ModelWriter(descriptor);
  const parts = {
    pooling,
    tokenizer: writeTokenizer(out, tokenizer),
    ...(isOnnx ? { graph: out.add(readPart(weights)) } : writeBert(out, weights, config, pooling)),
  };
  out.flush();
  const draft = new ModelFile(path);
  const trial = await loadEmbedder(draft, parts, dirname(path))
    .then((embed) => embed("Why was this changed?"))
    .catch((error) => {
      throw error instanceof ModelError
        ? error
        : unsupported(`${weights.path} does not run (${errorMessage(error)})`);
    });
  draft.close();
  out.finish({ id: modelId(files), name, dimensions: trial.length, ...parts });
  fsyncSync(descriptor);
  closeSync(descriptor);
}
