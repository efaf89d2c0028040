export * from "../schema.ts";
export { GATES, type GateName, isGateName } from "./gate-table.ts";
export type * from "./types.ts";
