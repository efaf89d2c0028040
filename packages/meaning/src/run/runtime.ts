// ONNX Runtime through its C interface. The library's JavaScript keeps a session's state to itself, so a session that
// was saved with the runtime's memory could not be taken up through it.
import load, { type OnnxRuntime } from "onnxruntime-web/ort-wasm-simd-threaded.mjs";
import { toBytes } from "../numbers.ts";

/** TypeScript describes it only for browsers. */
declare const WebAssembly: {
  compile(bytes: Uint8Array): Promise<object>;
  Instance: new (code: object, imports: object) => object;
  Memory: new () => Memory;
};
interface Memory {
  buffer: SharedArrayBuffer;
  grow(pages: number): void;
}

export interface Tensor<Data = Float32Array | BigInt64Array> {
  data: Data;
  dims: number[];
}

/** Addresses in the runtime's memory. */
export interface Session {
  handle: number;
  inputs: number[];
  output: number;
}

const [FLOAT, INT64] = [1, 7];
const [UNOPTIMISED, OPTIMISED] = [0, 99];
const LOG_ONLY_FATAL = 4;
const CPU = 1;
const PAGE_BYTES = 65_536;

export const compileRuntime = (wasm: Uint8Array): Promise<object> => WebAssembly.compile(wasm);

export class Runtime {
  readonly #ort: OnnxRuntime;
  readonly #memory: Memory;

  private constructor(ort: OnnxRuntime, memory: Memory) {
    this.#ort = ort;
    this.#memory = memory;
  }

  static async start(code: object): Promise<Runtime> {
    let imported: unknown[] = [];
    const ort = await load({
      numThreads: 1,
      printErr() {},
      instantiateWasm(imports, done) {
        imported = Object.values(imports).flatMap((group) => Object.values(group));
        done(new WebAssembly.Instance(code, imports), code);
      },
    });
    const memory = imported.find((value) => value instanceof WebAssembly.Memory);
    if (!memory) throw new Error("ONNX Runtime has no memory");
    return new Runtime(ort, memory);
  }

  /** All of its state. Growing the memory outdates the view. */
  heap(atLeastBytes = 0): Uint8Array {
    const lacking = atLeastBytes - this.#memory.buffer.byteLength;
    if (lacking > 0) this.#memory.grow(Math.ceil(lacking / PAGE_BYTES));
    return new Uint8Array(this.#memory.buffer);
  }

  createSession(graph: Uint8Array, optimise: boolean): Session {
    const ort = this.#ort;
    this.#check(ort._OrtInit(1, LOG_ONLY_FATAL) === 0);
    const level = optimise ? OPTIMISED : UNOPTIMISED;
    const options = ort._OrtCreateSessionOptions(level, 0, 0, 0, 0, 0, 0, LOG_ONLY_FATAL, 0, 0);
    const copy = ort._malloc(graph.length) >>> 0;
    if (!copy) throw new Error("it is too large");
    this.heap().set(graph, copy);
    const handle = ort._OrtCreateSession(copy, graph.length, options);
    // Zeros are not saved.
    this.heap().fill(0, copy, copy + graph.length);
    ort._free(copy);
    this.#check(handle !== 0);
    const [inputCount = 0, outputCount = 0] = this.#ask(2, (at) =>
      ort._OrtGetInputOutputCount(handle, at, at + 4),
    );
    const names = Array.from({ length: inputCount + outputCount }, (_, index) => {
      const [name = 0] = this.#ask(2, (at) => ort._OrtGetInputOutputMetadata(handle, index, at, at + 4));
      return name;
    });
    const outputs = names.slice(inputCount);
    const output = outputs.find((name) => ort.UTF8ToString(name) === "last_hidden_state") ?? outputs[0] ?? 0;
    return { handle, inputs: names.slice(0, inputCount), output };
  }

  /** Tensors that the graph does not take are ignored. */
  run({ handle, inputs, output }: Session, offered: Record<string, Tensor>): Tensor<Float32Array> {
    const ort = this.#ort;
    const stack = ort.stackSave();
    const tensors = inputs.map((name) => {
      const tensor = offered[ort.UTF8ToString(name)];
      if (!tensor) throw new Error(`it needs the input ${ort.UTF8ToString(name)}`);
      const { data, dims } = tensor;
      const type = data instanceof Float32Array ? FLOAT : INT64;
      return ort._OrtCreateTensor(
        type,
        this.#push(data),
        data.byteLength,
        this.#list(dims),
        dims.length,
        CPU,
      );
    });
    const [result = 0] = this.#ask(1, (at) =>
      ort._OrtRun(
        handle,
        this.#list(inputs),
        this.#list(tensors),
        inputs.length,
        this.#list([output]),
        1,
        at,
        0,
      ),
    );
    const [type, start = 0, shape = 0, rank = 0] = this.#ask(4, (at) =>
      ort._OrtGetTensorData(result, at, at + 4, at + 8, at + 12),
    );
    if (type !== FLOAT) throw new Error("its output is not float32");
    const dims = this.#readList(shape, rank);
    const data = new Float32Array(
      this.#memory.buffer,
      start,
      dims.reduce((all, size) => all * size, 1),
    ).slice();
    ort._OrtFree(shape);
    for (const tensor of [...tensors, result]) ort._OrtReleaseTensor(tensor);
    ort.stackRestore(stack);
    return { data, dims };
  }

  #push(numbers: ArrayBufferView): number {
    const address = this.#ort.stackAlloc(numbers.byteLength);
    this.heap().set(toBytes(numbers), address);
    return address;
  }

  #list(numbers: number[]): number {
    return this.#push(Uint32Array.from(numbers));
  }

  #readList(address: number, count: number): number[] {
    return [...new Uint32Array(this.#memory.buffer, address, count)];
  }

  /** Makes a call that writes `count` numbers at an address, and returns 0 if it works. */
  #ask(count: number, call: (address: number) => number): number[] {
    const address = this.#push(new Uint32Array(count));
    this.#check(call(address) === 0);
    return this.#readList(address, count);
  }

  #check(worked: boolean): void {
    if (worked) return;
    const address = this.#list([0, 0]);
    this.#ort._OrtGetLastError(address, address + 4);
    throw new Error(this.#ort.UTF8ToString(this.#readList(address + 4, 1)[0] ?? 0));
  }
}
