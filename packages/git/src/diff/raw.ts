import type { FileChange } from "./types.ts";

const NO_MODE = "000000";
const KINDS: Record<string, FileChange["kind"]> = { "120000": "symlink", "160000": "submodule" };
const STATUSES: Record<string, FileChange["status"]> = { A: "added", D: "deleted", R: "renamed" };

/** Parses the NUL-separated records of `diff-tree --raw -z`, in chunks that may end anywhere. */
export class RawParser {
  readonly files: FileChange[] = [];
  #fields: string[] = [];
  #rest: Buffer = Buffer.alloc(0);

  /** Once the list has ended, returns what follows it: the start of the patch. */
  push(chunk: Buffer): Buffer | undefined {
    const data = this.#rest.length > 0 ? Buffer.concat([this.#rest, chunk]) : chunk;
    let start = 0;
    for (let end = data.indexOf(0); end !== -1; end = data.indexOf(0, start)) {
      if (end === start) return data.subarray(end + 1);
      this.#fields.push(data.toString("utf8", start, end));
      start = end + 1;
      if (this.#fields.length === (this.#fields[0]?.includes(" R") ? 3 : 2)) {
        this.files.push(toFileChange(this.#fields));
        this.#fields = [];
      }
    }
    this.#rest = data.subarray(start);
    return undefined;
  }
}

function toFileChange([record = "", firstPath = "", secondPath]: string[]): FileChange {
  const [oldMode = "", newMode = "", oldOid, newOid, letter = ""] = record.slice(1).split(" ");
  const file: FileChange = {
    path: secondPath ?? firstPath,
    status: STATUSES[letter.charAt(0)] ?? "modified",
    binary: false,
    hunks: [],
    partial: oldOid !== newOid,
  };
  if (secondPath !== undefined) file.oldPath = firstPath;
  if (oldMode !== NO_MODE) file.oldOid = oldOid;
  if (newMode !== NO_MODE) file.newOid = newOid;
  const kind = KINDS[newMode === NO_MODE ? oldMode : newMode];
  if (kind) file.kind = kind;
  if (file.oldOid && file.newOid && oldMode !== newMode) file.modeChange = { from: oldMode, to: newMode };
  return file;
}

/** Git prints a change of type, such as file to symlink, as a deletion and then an addition. */
export function patchSections({ modeChange }: FileChange): number {
  return modeChange && modeChange.from.slice(0, 2) !== modeChange.to.slice(0, 2) ? 2 : 1;
}
