export { findCredentials } from "./credentials.ts";
export { type RedactedChange, redactChange } from "./diff/redact-change.ts";
export type { RedactedDiffLine } from "./diff/redact-hunks.ts";
export { redactLines } from "./diff/redact-lines.ts";
export { createRedactor } from "./redactor.ts";
export { isSecretsFile } from "./secret-files.ts";
export { REDACTED_MARK } from "./span.ts";
export type { Redacted, RedactOptions, Redactor } from "./types.ts";
