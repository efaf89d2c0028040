/** The types of number in a safetensors file that can be read, and their widths in bytes. */
export const WIDTHS = { F32: 4, F16: 2, BF16: 2 };
export type NumberType = keyof typeof WIDTHS;

function fromHalf(bits: number): number {
  const [exponent, fraction] = [(bits >> 10) & 31, bits & 1023];
  const size = exponent === 0 ? fraction * 2 ** -24 : (1024 + fraction) * 2 ** (exponent - 25);
  return bits >> 15 ? -size : size;
}

export function toFloats(bytes: Uint8Array, type: NumberType): Float32Array {
  const count = bytes.length / WIDTHS[type];
  if (type === "F32") return new Float32Array(bytes.buffer, bytes.byteOffset, count);
  const halves = new Uint16Array(bytes.buffer, bytes.byteOffset, count);
  if (type === "F16") return new Float32Array(halves).map(fromHalf);
  return new Float32Array(new Uint32Array(halves).map((bits) => bits << 16).buffer);
}

export const toBytes = (numbers: ArrayBufferView): Uint8Array =>
  new Uint8Array(numbers.buffer, numbers.byteOffset, numbers.byteLength);
