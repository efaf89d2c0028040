import { Tensor } from "onnxruntime-web/wasm";
import { ModelError } from "../errors.ts";
import { type Manifest, type ModelFile, nth } from "../model-file.ts";
import { toFloats } from "../numbers.ts";
import { startSession } from "./runtime.ts";
import { loadTokenizer } from "./tokenize.ts";

type Feed = (ids: number[]) => Record<string, Tensor>;

/** The inputs of a Hugging Face export. */
const feedIds: Feed = (ids) => {
  const tensor = (values: number[]) =>
    new Tensor("int64", BigInt64Array.from(values, BigInt), [1, ids.length]);
  return {
    input_ids: tensor(ids),
    attention_mask: tensor(ids.map(() => 1)),
    token_type_ids: tensor(ids.map(() => 0)),
  };
};

function feedRows(file: ModelFile, rows: NonNullable<Manifest["rows"]>): Feed {
  const positions = toFloats(file.read(rows.positions), "F32");
  return (ids) => {
    const found = ids.map((id) => toFloats(file.read(nth(rows.first, id)), rows.type));
    const width = found[0]?.length ?? 0;
    const sums = positions.slice(0, ids.length * width);
    let at = 0;
    for (const row of found) for (const value of row) sums[at] = (sums[at++] ?? 0) + value;
    return { rows: new Tensor("float32", sums, [1, ids.length, width]) };
  };
}

function pool({ data, dims }: Tensor, pooling: Manifest["pooling"]): Float32Array {
  const [, tokens = 0, width = 0] = dims;
  if (!(data instanceof Float32Array) || dims.length !== 3) {
    throw new ModelError("unsupported", "The model does not give a vector for each token.");
  }
  const sum = new Float32Array(width);
  const end = pooling === "cls" ? width : tokens * width;
  for (let at = 0; at < end; at++) sum[at % width] = (sum[at % width] ?? 0) + (data[at] ?? 0);
  const length = Math.hypot(...sum);
  if (!(length > 0 && length < Infinity))
    throw new ModelError("unsupported", "The model gives no usable vector.");
  return sum.map((value) => value / length);
}

/** One text a run, unpadded: the runtime scales its numbers by the whole input, so company would change a vector. */
export async function loadEmbedder(
  file: ModelFile,
  { graph, tokenizer, rows, pooling }: Omit<Manifest, "id" | "name" | "dimensions">,
  folder: string,
): Promise<(text: string) => Promise<Float32Array>> {
  const tokenize = loadTokenizer(file, tokenizer);
  const feed = rows ? feedRows(file, rows) : feedIds;
  // The graph that is made from safetensors is fused already.
  const session = await startSession(file.read(graph), folder, !rows);
  return async (text) => {
    const inputs = Object.entries(feed(tokenize(text))).filter(([name]) => session.inputNames.includes(name));
    const outputs = await session.run(Object.fromEntries(inputs));
    const states = outputs.last_hidden_state ?? Object.values(outputs)[0];
    if (!states) throw new ModelError("unsupported", "The model has no output.");
    return pool(states, pooling);
  };
}
