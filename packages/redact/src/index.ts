export { createRedactor } from "./redactor.ts";
export type { Redacted, RedactOptions, Redactor } from "./types.ts";
