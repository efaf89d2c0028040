import { lstatSync, mkdirSync, readdirSync, realpathSync, renameSync, unlinkSync } from "node:fs";
import { join } from "node:path";
import { root } from "./paths.mjs";

/**
 * Under `npm install -g <git URL>`, the install inside npm's temporary clone inherits `--global`.
 * It moves the folder that the outer install is filling to `.whytrail-<hash>` and links the clone
 * in its place. Left so, the package would be unpacked into the clone and deleted with it.
 * @param {string} prefix npm's global prefix
 */
export function undoGlobalLink(prefix) {
  const modules = join(prefix, process.platform === "win32" ? "" : "lib", "node_modules");
  const destination = join(modules, "whytrail");
  if (!lstatSync(destination, { throwIfNoEntry: false })?.isSymbolicLink()) return;
  if (realpathSync.native(destination) !== realpathSync.native(root)) return;
  unlinkSync(destination);
  const movedAside = readdirSync(modules).find((name) => /^\.whytrail-[A-Za-z0-9]{8}$/.test(name));
  if (movedAside) renameSync(join(modules, movedAside), destination);
  else mkdirSync(destination);
}
