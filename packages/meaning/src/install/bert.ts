// Turns BERT or XLM-RoBERTa weights into an int8 ONNX graph. The tokens' rows, which are most of a multilingual model,
// stay outside it, so that a query reads only its own.
import * as z from "zod/mini";
import type { Manifest, ModelWriter } from "../model-file.ts";
import { toBytes } from "../numbers.ts";
import { MAX_TOKENS } from "../vocabulary.ts";
import { floatAttribute, intAttribute, OnnxGraph } from "./onnx-graph.ts";
import { openSafetensors, type Weights } from "./safetensors.ts";
import { readJson, type SourceFile, unsupported } from "./source.ts";

const Config = z.object({
  model_type: z.string(),
  hidden_act: z.literal("gelu"),
  position_embedding_type: z.optional(z.literal("absolute")),
  layer_norm_eps: z.number(),
  num_attention_heads: z.int(),
  num_hidden_layers: z.int(),
  pad_token_id: z.nullish(z.int()),
});
type Tensors = (name: string) => Weights;

export const BERT_TYPES = ["bert", "xlm-roberta"];
const ROWS_A_READ = 2048;

/** Transposed, with a scale for each output. */
function quantise({ rows, columns, floats }: Weights) {
  const values = floats();
  const [levels, scales] = [new Int8Array(values.length), new Float32Array(rows)];
  for (let row = 0; row < rows; row++) {
    const own = values.subarray(row * columns, (row + 1) * columns);
    const scale = own.reduce((most, value) => Math.max(most, Math.abs(value)), 0) / 127 || 1;
    scales[row] = scale;
    for (let column = 0; column < columns; column++)
      levels[column * rows + row] = Math.round((own[column] ?? 0) / scale);
  }
  return { levels, scales };
}

function encoder(tensor: Tensors, config: z.infer<typeof Config>, pooling: Manifest["pooling"]): Uint8Array {
  const graph = new OnnxGraph();
  const constant = (name: string) => graph.constant(tensor(name).floats());
  const index = (value: bigint) => graph.constant(BigInt64Array.of(value));
  const epsilon = floatAttribute("epsilon", config.layer_norm_eps);
  const normalise = (input: string, name: string) =>
    graph.apply("LayerNormalization", [input, constant(`${name}.weight`), constant(`${name}.bias`)], epsilon);
  const dense = (input: string, name: string) => {
    const weights = tensor(`${name}.weight`);
    const { levels, scales } = quantise(weights);
    const matrix = graph.constant(levels, [weights.columns, weights.rows]);
    return graph.apply("DynamicQuantizeMatMul", [
      input,
      matrix,
      graph.constant(scales),
      "",
      constant(`${name}.bias`),
    ]);
  };
  const addTo = (rest: string, input: string, name: string) =>
    normalise(graph.apply("Add", [dense(input, `${name}.dense`), rest]), `${name}.LayerNorm`);

  let all = normalise("rows", "embeddings.LayerNorm");
  for (let layer = 0; layer < config.num_hidden_layers; layer++) {
    const name = `encoder.layer.${layer}`;
    // Of the last layer, CLS pooling reads only the first token.
    const isFirstOnly = pooling === "cls" && layer === config.num_hidden_layers - 1;
    const wanted = isFirstOnly ? graph.apply("Slice", [all, index(0n), index(1n), index(1n)]) : all;
    const self = `${name}.attention.self`;
    const inputs = [dense(wanted, `${self}.query`), dense(all, `${self}.key`), dense(all, `${self}.value`)];
    const attention = graph.apply(
      "MultiHeadAttention",
      inputs,
      intAttribute("num_heads", config.num_attention_heads),
    );
    const mixed = addTo(wanted, attention, `${name}.attention.output`);
    all = addTo(mixed, graph.apply("Gelu", [dense(mixed, `${name}.intermediate.dense`)]), `${name}.output`);
  }
  return graph.encode("rows", all);
}

/** What is added to a token's row at each position. */
function positionRows(tensor: Tensors, first: number): Float32Array {
  const { floats, rows, columns } = tensor("embeddings.position_embeddings.weight");
  if (rows < first + MAX_TOKENS) throw unsupported(`it reads fewer than ${MAX_TOKENS} tokens`);
  const segment = tensor("embeddings.token_type_embeddings.weight").floats();
  return floats()
    .subarray(first * columns, (first + MAX_TOKENS) * columns)
    .map((value, at) => value + (segment[at % columns] ?? 0));
}

export function writeBert(
  out: ModelWriter,
  weights: SourceFile,
  configFile: SourceFile,
  pooling: Manifest["pooling"],
): Pick<Manifest, "graph" | "rows"> {
  const config = readJson(configFile, Config);
  const tensor = openSafetensors(weights);
  const graph = out.add(encoder(tensor, config, pooling));
  const firstPosition = config.model_type === "bert" ? 0 : (config.pad_token_id ?? 1) + 1;
  const positions = out.add(toBytes(positionRows(tensor, firstPosition)));
  const { rows: count, type, bytes } = tensor("embeddings.word_embeddings.weight");
  const first = out.add(bytes(0, 1));
  const [, length] = first;
  for (let row = 1; row < count; row += ROWS_A_READ) {
    const block = bytes(row, Math.min(ROWS_A_READ, count - row));
    for (let at = 0; at < block.length; at += length) out.add(block.subarray(at, at + length));
  }
  return { graph, rows: { first, count, type, positions } };
}
