export { isEntryId } from "../extract/message/assemble.ts";
export { MAX_NOTE_BYTES } from "./compose.ts";
export { decodeLog } from "./encoding.ts";
export { requireInitialised } from "./location.ts";
export { noteFindings } from "./meaning.ts";
export { writePreview } from "./preview.ts";
export { bytesOf, ENTRY_BYTES, NOTES_BYTES, noteBytes, selectNotes } from "./select.ts";
export { addNote, consumeNotes, countAllNotes, listNotes, notesForCommit, removeNote } from "./store.ts";
export type { Note, NoteInput } from "./types.ts";
