export type { Change, Conflict, Guard } from "./types.ts";
