// Unpacking ONNX Runtime and loading a graph into it take several times as long as a query. So the runtime and its
// memory are saved beside the model, and later processes go on from there. A snapshot that is missing, damaged or
// made from other files is made again.
import { randomUUID } from "node:crypto";
import { closeSync, openSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { brotliDecompressSync } from "node:zlib";
import { removeIfPresent, renameWithRetry } from "@whytrail/system";
import { snapshotPath } from "../installed.ts";
import { type Manifest, ModelFile, ModelWriter, type Place } from "../model-file.ts";
import type { StoredTokenizer } from "../vocabulary.ts";
import { compileRuntime, Runtime, type Session, type Tensor } from "./runtime.ts";

interface Snapshot {
  madeFrom: string;
  wasm: Place;
  heapBytes: number;
  /** The parts of the memory that are not all zeros. */
  blocks: [address: number, Place][];
  session: Session;
}

export interface Started {
  runtime: Runtime;
  session: Session;
}

const BLOCK_BYTES = 1 << 18;

async function restore(path: string, madeFrom: string): Promise<Started | undefined> {
  const file = new ModelFile(path);
  try {
    const saved = file.manifest<Snapshot>();
    if (saved.madeFrom !== madeFrom) return undefined;
    const compiling = compileRuntime(file.read(saved.wasm));
    const blocks = saved.blocks.map(([address, place]) => ({ address, bytes: file.read(place) }));
    const runtime = await Runtime.start(await compiling);
    const heap = runtime.heap(saved.heapBytes);
    for (const { address, bytes } of blocks) heap.set(bytes, address);
    return { runtime, session: saved.session };
  } finally {
    file.close();
  }
}

function usedBlocks(heap: Uint8Array): number[] {
  const zeros = Buffer.alloc(BLOCK_BYTES);
  return Array.from(
    { length: Math.ceil(heap.length / BLOCK_BYTES) },
    (_, index) => index * BLOCK_BYTES,
  ).filter((address) => {
    const block = heap.subarray(address, address + BLOCK_BYTES);
    return !zeros.subarray(0, block.length).equals(block);
  });
}

function save(path: string, write: (out: ModelWriter) => Snapshot): void {
  const draft = join(dirname(path), `${randomUUID()}.draft`);
  const descriptor = openSync(draft, "wx");
  try {
    const out = new ModelWriter(descriptor);
    out.finish(write(out));
    renameWithRetry(draft, path);
  } finally {
    closeSync(descriptor);
    removeIfPresent(draft);
  }
}

/** @param trial is run before the memory is saved, so it must hold no text of a user's */
export async function startModel(
  file: ModelFile,
  { id, graph, tokenizer, rows }: Manifest,
  trial: () => Record<string, Tensor>,
): Promise<Started> {
  const path = snapshotPath(dirname(file.path), id);
  const madeFrom = `${RUNTIME_SUM} ${statSync(file.path).mtime.getTime()}`;
  const restored = await restore(path, madeFrom).catch(() => undefined);
  if (restored) return restored;

  // The model may have been written to. All but its rows is small enough to check now, and not when a word needs it.
  for (const bucket of file.readJson<StoredTokenizer>(tokenizer).buckets) file.read(bucket);
  const graphBytes = file.read(graph);
  const wasm = brotliDecompressSync(readFileSync(join(import.meta.dirname, "runtime.wasm.br")));
  const runtime = await Runtime.start(await compileRuntime(wasm));
  // What a new runtime has written must be overwritten, even with zeros.
  const usedAtStart = usedBlocks(runtime.heap());
  // The graph that is made from safetensors is fused already.
  const session = runtime.createSession(graphBytes, !rows);
  runtime.run(session, trial());
  const heap = runtime.heap();
  try {
    save(path, (out) => ({
      madeFrom,
      session,
      wasm: out.add(wasm),
      heapBytes: heap.length,
      blocks: [...new Set([...usedAtStart, ...usedBlocks(heap)])].map((address) => [
        address,
        out.add(heap.subarray(address, address + BLOCK_BYTES)),
      ]),
    }));
  } catch {
    // A full or read-only cache only costs time.
  }
  return { runtime, session };
}
