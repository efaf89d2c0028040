// What `history` and `search` load only for something to index, a waiting note, or an error to report.
export { listStranded } from "@whytrail/capture";
export { createRedactor } from "@whytrail/redact";
export { updateIndex } from "@whytrail/search/update";
