import { realpathSync } from "node:fs";
import { dirname, resolve } from "node:path";

/** A folder and every folder above it, both as named and with links resolved. */
export function ancestors(folder: string): string[] {
  const found = new Set<string>();
  for (const start of [resolve(folder), realpathSync.native(folder)]) {
    for (let path = start; !found.has(path); path = dirname(path)) found.add(path);
  }
  return [...found];
}
