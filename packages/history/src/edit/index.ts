export { attachNote } from "./attach-note.ts";
export { compactHistory } from "./compact.ts";
export { flushPending } from "./flush.ts";
export { forgetEntry } from "./forget.ts";
export { addLateNote, describeMissed } from "./late.ts";
export { squashEntries } from "./squash.ts";
