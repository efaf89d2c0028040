// `debug`, the kind of run, joins these.
export * from "./input.ts";
export * from "./replies.ts";
export * from "./schema.ts";
