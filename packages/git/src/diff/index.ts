export type { DiffLine, FileChange, Hunk } from "./types.ts";
