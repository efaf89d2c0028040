export * from "./input.ts";
export { debug } from "./kind.ts";
export * from "./replies.ts";
export * from "./schema.ts";
