import { RecordFolder } from "../local-state/record-folder.ts";

/** A verdict that was given in this clone. It is kept out of the work tree and the index until a commit takes it. */
export interface LocalVerdict {
  /** The verdict's id. */
  name: string;
  /** Its file's content. */
  text: string;
  /** The branch whose commit took it. If that commit is dropped, the branch's next one takes it again. */
  carriedOn?: string;
}

export const localVerdicts = new RecordFolder<LocalVerdict>(
  "verdicts",
  (fields) => typeof fields.text === "string",
  { isShared: true },
);
