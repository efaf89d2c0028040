// ONNX Runtime's WebAssembly module, as lib/wasm/wasm-types.ts of onnxruntime-web describes it. Numbers are addresses
// in its memory, unless their names say otherwise.
declare module "onnxruntime-web/ort-wasm-simd-threaded.mjs" {
  export interface OnnxRuntime {
    _malloc(bytes: number): number;
    _free(address: number): void;
    stackSave(): number;
    stackAlloc(bytes: number): number;
    stackRestore(saved: number): void;
    UTF8ToString(address: number): string;
    _OrtInit(threadCount: number, logLevel: number): number;
    _OrtGetLastError(code: number, message: number): number;
    _OrtCreateSessionOptions(...settings: number[]): number;
    _OrtCreateSession(graph: number, bytes: number, options: number): number;
    _OrtGetInputOutputCount(session: number, inputCount: number, outputCount: number): number;
    _OrtGetInputOutputMetadata(session: number, index: number, name: number, metadata: number): number;
    _OrtCreateTensor(
      type: number,
      data: number,
      bytes: number,
      dims: number,
      rank: number,
      device: number,
    ): number;
    _OrtGetTensorData(tensor: number, type: number, data: number, dims: number, rank: number): number;
    _OrtRun(
      session: number,
      inputNames: number,
      inputs: number,
      inputCount: number,
      outputNames: number,
      outputCount: number,
      outputs: number,
      options: number,
    ): number;
    _OrtReleaseTensor(tensor: number): number;
    _OrtFree(address: number): number;
  }

  export default function load(settings: {
    numThreads: number;
    printErr(text: string): void;
    instantiateWasm(
      imports: Record<string, Record<string, unknown>>,
      done: (instance: object, code: object) => void,
    ): void;
  }): Promise<OnnxRuntime>;
}

/** The SHA-1 of the WebAssembly, which scripts/bundle.mjs fills in. */
declare const RUNTIME_SUM: string;
