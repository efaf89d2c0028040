export { holdsSecrets } from "@whytrail/redact";
export { type RedactedChange, redactChange } from "./redact-change.ts";
export type { Row } from "./redact-hunks.ts";
export { redactLines } from "./redact-lines.ts";
