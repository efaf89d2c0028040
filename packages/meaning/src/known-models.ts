import { createHash } from "node:crypto";

export interface KnownModel {
  /** Its name on Hugging Face. */
  name: string;
  revision: string;
  languages: string;
  licence: string;
  /** The size of the whole download. */
  bytes: number;
  files: { path: string; bytes: number; sha256: string }[];
}

export const DEFAULT_MODEL = "ibm-granite/granite-embedding-107m-multilingual";
export const SMALL_MODEL = "Xenova/all-MiniLM-L6-v2";

/** Raise it when the stored form or the vectors change: every id changes with it. */
const FORMAT = 1;

function download(...rows: [path: string, bytes: number, sha256: string][]) {
  const files = rows.map(([path, bytes, sha256]) => ({ path, bytes, sha256 }));
  return { files, bytes: files.reduce((sum, file) => sum + file.bytes, 0) };
}

export const KNOWN_MODELS: readonly KnownModel[] = [
  {
    name: DEFAULT_MODEL,
    revision: "d6cffd338414d6a1c1f5decfad5fec62eebc90d5",
    languages: "English, Chinese and other languages",
    licence: "Apache-2.0",
    ...download(
      ["config.json", 697, "aa3b6a5d1d6efeacdb844fb8ba773556463af2195003ad5e70a6f014d11be9cf"],
      ["1_Pooling/config.json", 191, "7fae3727656cff4a760964a58f1e4b31695c97c75d2e26346df32a87d494bbca"],
      ["tokenizer.json", 9_081_382, "7fc9e475f2ac473f070052d92b0c46ec2b91d9cd672935feb6fd837a65d33f78"],
      ["model.safetensors", 214_000_232, "ae6f20cc5dc433041118c900b652d87532e1335dade78c37765f0b94d1161283"],
    ),
  },
  {
    name: SMALL_MODEL,
    revision: "751bff37182d3f1213fa05d7196b954e230abad9",
    languages: "English",
    licence: "Apache-2.0",
    ...download(
      ["config.json", 650, "7135149f7cffa1a573466c6e4d8423ed73b62fd2332c575bf738a0d033f70df7"],
      ["tokenizer.json", 711_661, "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0"],
      [
        "onnx/model_quantized.onnx",
        22_972_370,
        "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
      ],
    ),
  },
];

export const knownModel = (name: string): KnownModel | undefined =>
  KNOWN_MODELS.find((model) => model.name === name);

/** The same files have the same id, whether they were downloaded or lay in a folder. */
export function modelId(files: readonly { sha256: string }[]): string {
  const sums = files.map((file) => file.sha256).sort();
  return createHash("sha256").update(`${FORMAT} ${sums}`).digest("hex").slice(0, 16);
}
