import { createHash } from "node:crypto";
import { existsSync, mkdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Repo } from "@whytrail/git";
import { statePath } from "@whytrail/history";
import { errorCode, listIfPresent } from "@whytrail/system";

const FOLDER = "pre-edit.v1";
const KEPT_MS = 7 * 24 * 60 * 60_000;

const hashed = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, 24);

/** The path of the empty file which records that this conversation has been briefed on this path. */
export function markerPath(repo: Repo, conversation: string, path: string): string {
  return statePath(repo, FOLDER, hashed(conversation), hashed(path));
}

/** Creates the marker. False when a hook that ran at the same time created it first. */
export function createMarker(mark: string): boolean {
  try {
    if (!existsSync(dirname(mark))) removeOldMarkers(dirname(dirname(mark)));
    mkdirSync(dirname(mark), { recursive: true });
    writeFileSync(mark, "", { flag: "wx" });
    return true;
  } catch (error) {
    // If the marker cannot be written, brief anyway: repeating is better than silence.
    return errorCode(error) !== "EEXIST";
  }
}

function removeOldMarkers(folder: string): void {
  for (const path of listIfPresent(folder).map((name) => join(folder, name))) {
    if (Date.now() - statSync(path).mtimeMs > KEPT_MS) rmSync(path, { recursive: true, force: true });
  }
}
