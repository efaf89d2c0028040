import * as z from "zod/mini";
import { type NumberType, toFloats, WIDTHS } from "../numbers.ts";
import { parseJson, readPart, type SourceFile, unsupported } from "./source.ts";

const Entry = z.object({
  dtype: z.string(),
  shape: z.array(z.int()),
  data_offsets: z.tuple([z.int(), z.int()]),
});

export interface Weights {
  type: NumberType;
  rows: number;
  /** 1 for a plain list of numbers. */
  columns: number;
  bytes(firstRow: number, count: number): Buffer;
  floats(): Float32Array;
}

const isReadable = (type: string): type is NumberType => Object.hasOwn(WIDTHS, type);

/** Gives the tensors by name, and reads no more of them than is asked for. */
export function openSafetensors(file: SourceFile): (name: string) => Weights {
  const headerBytes = Number(readPart(file, 0, 8).readBigUInt64LE());
  const header = parseJson(file.path, readPart(file, 8, headerBytes), z.record(z.string(), z.unknown()));
  return (name) => {
    const { data } = Entry.safeParse(header[name] ?? header[`bert.${name}`] ?? header[`roberta.${name}`]);
    if (!data) throw unsupported(`${file.path} has no ${name}`);
    const {
      dtype: type,
      shape: [rows = 0, columns = 1],
      data_offsets: [start],
    } = data;
    if (!isReadable(type)) throw unsupported(`${file.path} holds numbers of type ${type}`);
    const rowBytes = columns * WIDTHS[type];
    const bytes = (first: number, count: number) =>
      readPart(file, 8 + headerBytes + start + first * rowBytes, count * rowBytes);
    return { type, rows, columns, bytes, floats: () => toFloats(bytes(0, rows), type) };
  };
}
