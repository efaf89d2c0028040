import { procTable } from "./table-proc.ts";
import { psTable } from "./table-ps.ts";

/** A process that is running. A zombie has no row. */
export interface ProcessRow {
  pid: number;
  parent: number;
  group: number;
  started: string;
  /** Empty when it may not be read. Undefined when it is worth asking again in a moment. */
  environment(): string | undefined;
}

export interface ProcessTable {
  one(pid: number): ProcessRow | undefined;
  /** It may leave out the processes that are older than `since`, which is a row's `started`. */
  all(since: string): ProcessRow[];
}

/** Not for Windows. */
export const processTable: ProcessTable = process.platform === "linux" ? procTable : psTable;
