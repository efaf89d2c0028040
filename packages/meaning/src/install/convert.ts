import { closeSync, fsyncSync, openSync } from "node:fs";
import * as z from "zod/mini";
import { modelId } from "../known-models.ts";
import { type Manifest, ModelWriter } from "../model-file.ts";
import { BERT_TYPES, writeBert } from "./bert.ts";
import { readJson, readPart, type SourceFile, unsupported } from "./source.ts";
import { writeTokenizer } from "./write-tokenizer.ts";

const Config = z.object({
  model_type: z.string(),
  architectures: z.nullish(z.array(z.string())),
  hidden_size: z.optional(z.int()),
  dim: z.optional(z.int()),
});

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

/** Writes a model's published files as one model file. */
export function convert(name: string, files: SourceFile[], path: string): void {
  const find = (pattern: RegExp) => files.find((file) => pattern.test(file.path));
  const [config, tokenizer, weights] = [/^config/, /^tokenizer/, /\.(safetensors|onnx)$/].map(find);
  if (!config || !tokenizer || !weights) throw unsupported("one of its files is missing");
  const { model_type, architectures, hidden_size, dim } = readJson(config, Config);
  const isOnnx = weights.path.endsWith(".onnx");
  if (!isOnnx && !BERT_TYPES.includes(model_type)) {
    throw unsupported(`its architecture is ${model_type}. Safetensors must be ${BERT_TYPES.join(" or ")}`);
  }
  const task = architectures?.find((architecture) => /Classification|QuestionAnswering/.test(architecture));
  if (task) throw unsupported(`it is a ${task}, not an embedding model`);
  const dimensions = hidden_size ?? dim;
  if (!dimensions) throw unsupported("config.json has no hidden_size");
  const pooling = poolingOf(find(/^1_Pooling/));

  const descriptor = openSync(path, "wx");
  const out = new ModelWriter(descriptor);
  const manifest: Manifest = {
    id: modelId(files),
    name,
    dimensions,
    pooling,
    tokenizer: writeTokenizer(out, tokenizer),
    ...(isOnnx ? { graph: out.add(readPart(weights)) } : writeBert(out, weights, config, pooling)),
  };
  out.finish(manifest);
  fsyncSync(descriptor);
  closeSync(descriptor);
}
