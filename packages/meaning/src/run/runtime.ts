import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { brotliDecompressSync } from "node:zlib";
import { readIfPresent, replaceFile } from "@whytrail/system";
import { env, InferenceSession } from "onnxruntime-web/wasm";

/** The SHA-1 of ONNX Runtime's WebAssembly, which scripts/bundle.mjs fills in. */
declare const RUNTIME_SUM: string;

/** It is shipped compressed, and unpacked beside the models when it is missing there, or damaged. */
function readRuntime(folder: string): Buffer {
  const path = join(folder, `runtime-${RUNTIME_SUM.slice(0, 16)}.wasm`);
  const kept = readIfPresent(path);
  if (kept && createHash("sha1").update(kept).digest("hex") === RUNTIME_SUM) return kept;
  const unpacked = brotliDecompressSync(readFileSync(join(import.meta.dirname, "runtime.wasm.br")));
  try {
    replaceFile(path, unpacked);
  } catch {
    // A full or read-only cache only costs time.
  }
  return unpacked;
}

export function startSession(
  graph: Uint8Array,
  folder: string,
  optimise: boolean,
): Promise<InferenceSession> {
  env.wasm.wasmBinary ??= readRuntime(folder);
  env.wasm.numThreads = 1;
  env.logLevel = "fatal";
  return InferenceSession.create(graph, {
    graphOptimizationLevel: optimise ? "all" : "disabled",
    logSeverityLevel: 4,
  });
}
