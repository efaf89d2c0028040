import { statSync } from "node:fs";
import { join } from "node:path";
import { parseAs } from "@whytrail/engine";
import { decodeLossy, readStart } from "@whytrail/system";
import * as z from "zod/mini";

const MAX_BYTES = 4 * 1024 * 1024;
const packageSchema = z.object({
  scripts: z.catch(z.record(z.string(), z.catch(z.string(), "")), {}),
  packageManager: z.catch(z.string(), ""),
});

/** Undefined for anything but a file: a repository may hold a link to a device under any name. */
function sizeOf(root: string, path: string): number | undefined {
  try {
    const stats = statSync(join(root, path));
    return stats.isFile() ? stats.size : undefined;
  } catch {
    return undefined;
  }
}

export const hasFile = (root: string, ...paths: string[]): boolean =>
  paths.some((path) => sizeOf(root, path) !== undefined);

/** Empty when it is missing. */
export function readProjectFile(root: string, path: string): string {
  const size = sizeOf(root, path);
  const bytes = size ? readStart(join(root, path), Math.min(size, MAX_BYTES)) : undefined;
  return bytes ? decodeLossy(bytes).replaceAll("\r\n", "\n") : "";
}

export const readPackage = (root: string): z.infer<typeof packageSchema> | undefined =>
  parseAs(packageSchema, readProjectFile(root, "package.json"));

/** The one that make would read. */
export const readMakefile = (root: string): string =>
  readProjectFile(root, "GNUmakefile") ||
  readProjectFile(root, "makefile") ||
  readProjectFile(root, "Makefile");
