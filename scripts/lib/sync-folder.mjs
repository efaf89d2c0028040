import { existsSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { replaceFile } from "./replace-file.mjs";

/**
 * Makes `target` a copy of `source`. Files that are the same are left alone and the rest are
 * replaced whole, so a dashboard or a hook that runs from `target` survives a rebuild.
 * @param {string} source
 * @param {string} target
 */
export function syncFolder(source, target) {
  const names = readdirSync(source);
  for (const name of names) {
    const [from, to] = [join(source, name), join(target, name)];
    const wanted = statSync(from);
    let found = statSync(to, { throwIfNoEntry: false });
    if (found && found.isDirectory() !== wanted.isDirectory()) {
      rmSync(to, { recursive: true });
      found = undefined;
    }
    if (wanted.isDirectory()) {
      syncFolder(from, to);
      continue;
    }
    const contents = readFileSync(from);
    const same = found && (found.mode & 0o100) === (wanted.mode & 0o100) && contents.equals(readFileSync(to));
    if (!same) replaceFile(to, contents, wanted.mode & 0o777);
  }
  for (const name of existsSync(target) ? readdirSync(target) : []) {
    if (!names.includes(name)) rmSync(join(target, name), { recursive: true, force: true });
  }
}
