// The entry of dist/cli/recall-rest.cjs: what `history` and `search` load only when there is something to index, a
// stranded note, or an error to report.
export { listStranded } from "@whytrail/capture";
export { createRedactor } from "@whytrail/redact";
export { settle, syncIndex } from "@whytrail/search/update";
