export interface DiffLine {
  kind: "added" | "removed" | "context";
  text: string;
}

export interface Hunk {
  oldStart: number;
  newStart: number;
  lines: DiffLine[];
}

export interface FileChange {
  path: string;
  /** The earlier path of a renamed file. */
  oldPath?: string;
  status: "added" | "modified" | "deleted" | "renamed";
  /** Blob ids, absent on the side where the file does not exist. */
  oldOid?: string;
  newOid?: string;
  binary: boolean;
  /** Empty for a binary file, and for one whose patch was not read. */
  hunks: Hunk[];
}
