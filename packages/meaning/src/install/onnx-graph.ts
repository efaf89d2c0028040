import protobuf from "protobufjs";
import { toBytes } from "../numbers.ts";

/** The part of onnx.proto that is written here. */
const SCHEMA = `
  message Model { optional int64 irVersion = 1; optional Graph graph = 7; repeated OperatorSet operatorSets = 8; }
  message OperatorSet { optional string domain = 1; optional int64 version = 2; }
  message Graph {
    repeated Node nodes = 1; optional string name = 2; repeated Tensor constants = 5;
    repeated Value inputs = 11; repeated Value outputs = 12;
  }
  message Node {
    repeated string inputs = 1; repeated string outputs = 2; optional string operator = 4;
    repeated Attribute attributes = 5; optional string domain = 7;
  }
  message Attribute { optional string name = 1; optional float f = 2; optional int64 i = 3; optional int32 type = 20; }
  message Tensor { repeated int64 dims = 1; optional int32 type = 2; optional string name = 8; optional bytes data = 9; }
  message Value { optional string name = 1; optional Type type = 2; }
  message Type { optional TensorType tensor = 1; }
  message TensorType { optional int32 element = 1; }`;

const [FLOAT, INT8, INT64] = [1, 3, 7];
const MICROSOFT = "com.microsoft";
const MICROSOFT_OPERATORS = ["DynamicQuantizeMatMul", "MultiHeadAttention", "Gelu"];

export const floatAttribute = (name: string, f: number) => ({ name, f, type: 1 });
export const intAttribute = (name: string, i: number) => ({ name, i, type: 2 });

/** Each method that adds something returns the name of its result. */
export class OnnxGraph {
  readonly #nodes: object[] = [];
  readonly #constants: object[] = [];

  constant(numbers: Float32Array | Int8Array | BigInt64Array, dims = [numbers.length]): string {
    const name = `c${this.#constants.length}`;
    const type = numbers instanceof Float32Array ? FLOAT : numbers instanceof Int8Array ? INT8 : INT64;
    this.#constants.push({ name, dims, type, data: toBytes(numbers) });
    return name;
  }

  apply(operator: string, inputs: string[], ...attributes: object[]): string {
    const name = `n${this.#nodes.length}`;
    const domain = MICROSOFT_OPERATORS.includes(operator) ? MICROSOFT : "";
    this.#nodes.push({ operator, domain, inputs, outputs: [name], attributes });
    return name;
  }

  encode(input: string, output: string): Uint8Array {
    const [inputs, outputs] = [input, output].map((name) => [{ name, type: { tensor: { element: FLOAT } } }]);
    const graph = { name: "encoder", nodes: this.#nodes, constants: this.#constants, inputs, outputs };
    const operatorSets = [
      { domain: "", version: 17 },
      { domain: MICROSOFT, version: 1 },
    ];
    return protobuf
      .parse(SCHEMA)
      .root.lookupType("Model")
      .encode({ irVersion: 8, graph, operatorSets })
      .finish();
  }
}
