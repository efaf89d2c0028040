import { createHash } from "node:crypto";
import { existsSync, fstatSync, openSync, readSync, statSync } from "node:fs";
import { join } from "node:path";
import { decodeLossy, errorMessage } from "@whytrail/system";
import type { ZodMiniType } from "zod/mini";
import { ModelError } from "../errors.ts";
import { KNOWN_MODELS } from "../known-models.ts";

/** An open file of a model as it is published. It closes with the thread. */
export interface SourceFile {
  path: string;
  descriptor: number;
  sha256: string;
}

/** Best first. */
const WEIGHTS = [
  "model.safetensors",
  "onnx/model_quantized.onnx",
  "model_quantized.onnx",
  "onnx/model.onnx",
  "model.onnx",
];

export const unsupported = (why: string) =>
  new ModelError("unsupported", `This model cannot be used: ${why}.`);

export function readPart(
  { path, descriptor }: Omit<SourceFile, "sha256">,
  start = 0,
  length?: number,
): Buffer {
  const left = fstatSync(descriptor).size - start;
  if ((length ?? 0) > left) throw unsupported(`${path} is cut short, or is only a Git LFS pointer`);
  const bytes = Buffer.allocUnsafeSlow(length ?? left);
  return bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, start));
}

export function parseJson<T>(path: string, bytes: Buffer, schema: ZodMiniType<T>): T {
  let value: unknown;
  try {
    value = JSON.parse(decodeLossy(bytes));
  } catch (error) {
    throw unsupported(`${path} is not JSON (${errorMessage(error)})`);
  }
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  throw unsupported(`${path} has no usable ${parsed.error.issues[0]?.path.join(".") || "content"}`);
}

export const readJson = <T>(file: SourceFile, schema: ZodMiniType<T>): T =>
  parseJson(file.path, readPart(file), schema);

function open(folder: string, path: string): SourceFile {
  const descriptor = openSync(join(folder, path), "r");
  const hash = createHash("sha256");
  const block = Buffer.alloc(1 << 20);
  for (let size = readSync(descriptor, block); size > 0; size = readSync(descriptor, block)) {
    hash.update(block.subarray(0, size));
  }
  return { path, descriptor, sha256: hash.digest("hex") };
}

export function openFolder(folder: string): SourceFile[] {
  if (!existsSync(folder) || !statSync(folder).isDirectory()) {
    const names = KNOWN_MODELS.map(({ name }) => name).join(" or ");
    throw new ModelError("unsupported", `There is no folder ${folder}. Name a model's folder, or ${names}.`);
  }
  const has = (path: string) => existsSync(join(folder, path));
  const needed = [["config.json"], ["tokenizer.json"], WEIGHTS].map((choices) => {
    const path = choices.find(has);
    if (!path) throw unsupported(`${folder} has no ${choices.join(" or ")}`);
    return path;
  });
  if (has("2_Dense")) throw unsupported("it has a dense layer after its pooling");
  return [...needed, ...["1_Pooling/config.json"].filter(has)].map((path) => open(folder, path));
}
