import { procTable } from "./table-proc.ts";
import { psTable } from "./table-ps.ts";
import type { ProcessTable } from "./types.ts";

/** Not for Windows. */
export const processTable: ProcessTable = process.platform === "linux" ? procTable : psTable;
