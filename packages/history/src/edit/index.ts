export { type Compacted, compactHistory } from "./compact.ts";
export { type Flushed, flushPending } from "./flush.ts";
export { forgetEntry } from "./forget.ts";
export { addLateNote, describeMissed } from "./late.ts";
export { squashEntries } from "./squash.ts";
