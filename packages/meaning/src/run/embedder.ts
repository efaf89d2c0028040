import { ModelError } from "../errors.ts";
import { type Manifest, type ModelFile, nth } from "../model-file.ts";
import { toFloats } from "../numbers.ts";
import type { Tensor } from "./runtime.ts";
import { startModel } from "./snapshot.ts";
import { loadTokenizer } from "./tokenize.ts";

type Feed = (ids: number[]) => Record<string, Tensor>;

/** The inputs of a Hugging Face export. */
const feedIds: Feed = (ids) => {
  const tensor = (values: number[]) => ({ data: BigInt64Array.from(values, BigInt), dims: [1, ids.length] });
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
    return { rows: { data: sums, dims: [1, ids.length, width] } };
  };
}

function pool({ data, dims }: Tensor<Float32Array>, { pooling, dimensions }: Manifest): Float32Array {
  const [, tokens = 0, width] = dims;
  if (width !== dimensions) {
    throw new ModelError("unsupported", `The model does not give ${dimensions} numbers for each token.`);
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
export async function loadEmbedder(file: ModelFile): Promise<(text: string) => Float32Array> {
  const manifest = file.manifest();
  const tokenize = loadTokenizer(file, manifest.tokenizer);
  const feed = manifest.rows ? feedRows(file, manifest.rows) : feedIds;
  const { runtime, session } = await startModel(file, manifest, () => feed(tokenize("Why?")));
  return (text) => pool(runtime.run(session, feed(tokenize(text))), manifest);
}
