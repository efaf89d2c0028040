import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

/**
 * Write, then rename: a hook or a test that starts meanwhile sees the old file or the new one.
 * @param {string} path
 * @param {string | Uint8Array} contents
 * @param {number} [mode]
 */
export function replaceFile(path, contents, mode = 0o644) {
  mkdirSync(dirname(path), { recursive: true });
  const temporary = `${path}.${process.pid}.tmp`;
  writeFileSync(temporary, contents, { mode });
  renameSync(temporary, path);
}
