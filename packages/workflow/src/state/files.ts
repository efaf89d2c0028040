import { readFileSync } from "node:fs";
import { join } from "node:path";
import { git, type Repo } from "@whytrail/git";
import { checkSettings, replaceFile, tryDecodeText, UserError } from "@whytrail/system";
import { isInnerPath, lstatIfPresent, parentFolders } from "@whytrail/workspace";
import type * as z from "zod/mini";
import type { LocatedWorkflow } from "./types.ts";

const MAX_BYTES = 4 * 1024 * 1024;

type Place = Pick<LocatedWorkflow, "repo" | "folder">;

export class DamagedFile extends UserError {
  readonly file: string;

  constructor(file: string, problem: string) {
    super(`${file}: ${problem}.`);
    this.file = file;
  }
}

/** The absolute path. It refuses symbolic links, since one in a clone could lead reads and writes out of the repository. */
export function safePath(repo: Repo, path: string): string {
  if (!isInnerPath(path)) throw new UserError("That path is not inside the workflow's folder.");
  for (const part of [...parentFolders(path), path]) {
    const stats = lstatIfPresent(join(repo.root, part));
    if (stats?.isSymbolicLink())
      throw new DamagedFile(part, "it is a symbolic link. Put the real thing there");
    if (stats && part !== path && !stats.isDirectory()) throw new DamagedFile(part, "it must be a folder");
  }
  return join(repo.root, path);
}

export async function isIgnored({ repo, folder }: Place): Promise<boolean> {
  return !!(await git(repo.root, ["check-ignore", "--", `${folder}/workflow.json`], { okCodes: [1] }));
}

/** With `\n` for line ends, and not redacted. Undefined when the file is missing. */
export function readWorkflowFile({ repo, folder }: Place, name: string): string | undefined {
  const file = `${folder}/${name}`;
  const path = safePath(repo, file);
  const stats = lstatIfPresent(path);
  if (!stats) return undefined;
  if (!stats.isFile() || stats.size > MAX_BYTES)
    throw new DamagedFile(file, "it must be a file of at most 4 MB");
  const text = tryDecodeText(readFileSync(path));
  if (text === undefined) throw new DamagedFile(file, "it is not UTF-8 text. Save it as UTF-8");
  return text.replace(/\r\n?/g, "\n");
}

export function writeWorkflowFile({ repo, folder }: Place, name: string, text: string): void {
  replaceFile(safePath(repo, `${folder}/${name}`), text);
}

export function readStored<T>(
  place: Place,
  name: string,
  schema: z.ZodMiniType<T>,
  remedy: string,
): T | undefined {
  const text = readWorkflowFile(place, name);
  if (text === undefined) return undefined;
  const damaged = (problem: string) => new DamagedFile(`${place.folder}/${name}`, problem);
  if (/^(<{7}|>{7})/m.test(text)) throw damaged("it has conflict markers. Keep one side");
  const checked = checkSettings(schema, text);
  if (checked.ok) return checked.value;
  const isLater = checked.key === "version" && /"version"\s*:\s*[2-9]/.test(text);
  throw damaged(isLater ? "it is from a later whytrail. Upgrade" : `${checked.reason}. ${remedy}`);
}

export function writeStored(place: Place, name: string, value: unknown): void {
  writeWorkflowFile(place, name, `${JSON.stringify(value, null, 2)}\n`);
}
