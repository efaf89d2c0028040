import type { FileChange, ObjectReader } from "@whytrail/git";
import { holdsSecrets } from "../secret-files.ts";
import type { Redactor } from "../types.ts";
import { type Row, redactHunks } from "./redact-hunks.ts";

export interface RedactedChange
  extends Pick<FileChange, "path" | "oldPath" | "status" | "modeChange" | "partial"> {
  /** Why there are no lines to show. */
  withheld?: "secrets" | "binary" | "submodule";
  hunks: Row[][];
}

/** One file of a diff, fit to show or send. */
export async function redactChange(
  file: FileChange,
  objects: ObjectReader,
  redactor: Redactor,
): Promise<RedactedChange> {
  const { path, oldPath, status, modeChange, partial } = file;
  const shown = {
    path: redactor.text(path),
    oldPath: oldPath && redactor.text(oldPath),
    status,
    modeChange,
    hunks: [],
  };
  if (holdsSecrets(path) || (oldPath && holdsSecrets(oldPath))) return { ...shown, withheld: "secrets" };
  if (file.kind === "submodule") return { ...shown, withheld: "submodule" };
  if (file.binary) return { ...shown, withheld: "binary" };
  if (file.hunks.length === 0) return { ...shown, partial };

  const text = async (oid: string | undefined) =>
    (oid && (await objects.read(oid))?.content.toString()) ?? "";
  const sides = { before: await text(file.oldOid), after: await text(file.newOid) };
  // `.gitattributes` can make git show UTF-16 as lines, and no rule would find a secret between its NULs.
  if (sides.before.includes("\0") || sides.after.includes("\0")) return { ...shown, withheld: "binary" };
  return { ...shown, partial, hunks: redactHunks(file.hunks, sides, redactor) };
}
