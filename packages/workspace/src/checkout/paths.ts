import { existsSync, lstatSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { errorCode } from "@whytrail/system";

/** With the spellings that macOS and Windows take for `.git`. */
const isGitFolder = (name: string): boolean => /^(\.git|git~1)[. ]*(:|$)/i.test(name.replace(/\p{Cf}/gu, ""));

export function isInnerPath(path: string): boolean {
  return path.split(/[/\\]/).every((name) => !["", ".", ".."].includes(name) && !isGitFolder(name));
}

/** `..` may only lead the target: after a name that is itself a link, it could go anywhere. */
export function isInnerLink(path: string, target: string): boolean {
  if (/^([/\\]|[a-z]:)/i.test(target)) return false;
  const names = target.split(/[/\\]/).filter((name) => name !== "" && name !== ".");
  const ups = names.lastIndexOf("..") + 1;
  return (
    ups < path.split("/").length && names.every((name, at) => (at < ups ? name === ".." : !isGitFolder(name)))
  );
}

/** Outermost first. */
export function parentFolders(path: string): string[] {
  const names = path.split("/");
  return names.slice(1).map((_, at) => names.slice(0, at + 1).join("/"));
}

export function lstatIfPresent(path: string): ReturnType<typeof lstatSync> {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch (error) {
    if (errorCode(error) === "ENOTDIR") return undefined;
    throw error;
  }
}

/** Whether the way to a path leads through a link, a file or another repository. */
export function isPathBlocked(root: string, path: string): boolean {
  return parentFolders(path).some((folder) => {
    const stats = lstatIfPresent(join(root, folder));
    return !!stats && (!stats.isDirectory() || existsSync(join(root, folder, ".git")));
  });
}

export function leadsOutside(root: string, path: string): boolean {
  const file = join(root, path);
  return !!lstatIfPresent(file)?.isSymbolicLink() && !isInnerLink(path, readlinkSync(file));
}

export const nulList = (records: readonly string[]): string => records.map((one) => `${one}\0`).join("");
