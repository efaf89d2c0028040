import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { createSandbox } from "@whytrail/testing";
import { afterAll, expect, test } from "vitest";
import { CONFIG, TOKENIZER, writeTinyModel } from "../fixtures/tiny-model.ts";
import { ModelFile } from "../model-file.ts";
import { toBytes, toFloats } from "../numbers.ts";
import { loadTokenizer } from "../run/tokenize.ts";
import { convert } from "./convert.ts";
import { openFolder } from "./source.ts";

const sandbox = createSandbox();
afterAll(() => sandbox.remove());

function convertWith(changes) {
  const folder = writeTinyModel(join(sandbox.dir, randomUUID()), changes);
  convert("tiny", openFolder(folder), `${folder}.model`);
  return `${folder}.model`;
}

test.each([
  ["architecture is mpnet", { "config.json": { ...CONFIG, model_type: "mpnet" } }],
  [
    "a BertForSequenceClassification",
    { "config.json": { ...CONFIG, architectures: ["BertForSequenceClassification"] } },
  ],
  ["no usable hidden_act", { "config.json": { ...CONFIG, hidden_act: "relu" } }],
  ["has no encoder.layer.2", { "config.json": { ...CONFIG, num_hidden_layers: 3 } }],
  ["config.json is not JSON", { "config.json": Buffer.from("{") }],
  ["pooling is max_tokens", { "1_Pooling/config.json": { pooling_mode_max_tokens: true } }],
  ["dense layer", { "2_Dense/config.json": {} }],
  ["tokenizer is BPE", { "tokenizer.json": { ...TOKENIZER, model: { type: "BPE", vocab: {} } } }],
  ["has no tokenizer.json", { "tokenizer.json": undefined }],
  ["has no model.safetensors or", { "model.safetensors": undefined }],
  ["Git LFS pointer", { "model.safetensors": Buffer.from("version https://git-lfs.github.com/spec/v1\n") }],
])("a folder is refused: %s", (reason, changes) => {
  expect(() => convertWith(changes)).toThrow(reason);
});

test.each([
  ["", [0, 2]],
  ["ｗｈｙ cache", [0, 5, 6, 2]],
  ["</s>", [0, 4, 15, 16, 9, 17, 2]],
  ["__proto__\ud800", [0, 4, 3, 2]],
])("%j has the tokens %j", (text, ids) => {
  const file = new ModelFile(convertWith({}));
  expect(loadTokenizer(file, file.manifest().tokenizer)(text)).toEqual(ids);
  file.close();
});

test.each(["utf8", "utf16le"])("a model's settings may start with a BOM in %s", (encoding) => {
  const saved = (json) => Buffer.from(`\ufeff${JSON.stringify(json)}`, encoding);
  const file = new ModelFile(
    convertWith({
      "config.json": saved(CONFIG),
      "tokenizer.json": saved(TOKENIZER),
      "1_Pooling/config.json": saved({ pooling_mode: "cls" }),
    }),
  );
  expect(file.manifest()).toMatchObject({ dimensions: 16, pooling: "cls" });
  file.close();
});

test("half-precision numbers are read exactly", () => {
  const bytes = toBytes(Uint16Array.of(0x3c00, 0xc100, 0x0001, 0x7bff));
  expect([...toFloats(bytes, "F16")]).toEqual([1, -2.5, 2 ** -24, 65504]);
});
