export { findCredentials } from "./credentials.ts";
export { createRedactor } from "./redactor.ts";
export { holdsSecrets } from "./secret-files.ts";
export type { Redacted, RedactOptions, Redactor } from "./types.ts";
