import type { FileChange, ObjectReader } from "@whytrail/git";
import { isUtf8Text } from "@whytrail/system";
import { isSecretsFile } from "../secret-files.ts";
import type { Redactor } from "../types.ts";
import { type RedactedDiffLine, redactHunks } from "./redact-hunks.ts";

export interface RedactedChange
  extends Pick<FileChange, "path" | "oldPath" | "status" | "modeChange" | "partial"> {
  /** Why there are no lines to show. */
  withheld?: "secrets" | "binary" | "encoding" | "submodule";
  hunks: RedactedDiffLine[][];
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
  if (isSecretsFile(path) || (oldPath && isSecretsFile(oldPath))) return { ...shown, withheld: "secrets" };
  if (file.kind === "submodule") return { ...shown, withheld: "submodule" };
  if (file.binary) return { ...shown, withheld: "binary" };
  if (file.hunks.length === 0) return { ...shown, partial };

  const read = async (oid: string | undefined): Promise<Buffer> =>
    (oid ? (await objects.read(oid))?.content : undefined) ?? Buffer.alloc(0);
  const [before, after] = [await read(file.oldOid), await read(file.newOid)];
  // No rule would find a secret in garbled text, or between the NULs of UTF-16, which `.gitattributes` can make git show.
  if (!isUtf8Text(before) || !isUtf8Text(after))
    return { ...shown, withheld: before.includes(0) || after.includes(0) ? "binary" : "encoding" };
  const sides = { before: before.toString(), after: after.toString() };
  return { ...shown, partial, hunks: redactHunks(file.hunks, sides, redactor) };
}
