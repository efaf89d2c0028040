// What `history` and `search` load only when there is something to index, or an error to report.
export { createRedactor } from "@whytrail/redact";
export { updateIndex } from "@whytrail/search/update";
