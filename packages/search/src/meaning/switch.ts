import { accessSync, constants, existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Repo } from "@whytrail/git";
import { decodeLossy, errorMessage, replaceFile, UserError } from "@whytrail/system";

/** Whether search by meaning is on in this clone. It is never committed, so no teammate can start a download. */
export interface MeaningSwitch {
  on: boolean;
  /** A known model's name, or a folder's absolute path. */
  model: string;
  /** The id of the model as it was installed. */
  id: string;
  /** When it was turned on. Work that was begun under another value stops. */
  since: string;
  /** What was found wrong with the model since then. */
  damage?: string;
}

export const UNWRITABLE = "The git folder cannot be written, which search by meaning needs.";

/** In the folder that all worktrees share. */
export const meaningPath = (repo: Repo, ...names: string[]): string =>
  join(repo.commonDir, "whytrail", "meaning", ...names);

/** On or off. Undefined if it was never on, or the file is damaged. */
export function readLastSwitch(repo: Repo): MeaningSwitch | undefined {
  try {
    const { on, model, id, since, damage } = JSON.parse(
      decodeLossy(readFileSync(meaningPath(repo, "switch.json"))),
    );
    const isWhole =
      [model, id, since].every((value) => typeof value === "string") && /^[0-9a-f]{16}$/.test(id);
    return isWhole
      ? { on: on === true, model, id, since, ...(typeof damage === "string" && { damage }) }
      : undefined;
  } catch {
    return undefined;
  }
}

/** Undefined while it is off. */
export function readSwitch(repo: Repo): MeaningSwitch | undefined {
  const last = readLastSwitch(repo);
  return last?.on ? last : undefined;
}

/** A sentence, when it is off only because its file cannot be read. */
export function whySwitchIsLost(repo: Repo): string | undefined {
  return existsSync(meaningPath(repo, "switch.json")) && !readLastSwitch(repo)
    ? "The switch of search by meaning is damaged. Run `whytrail meaning on` or `off`."
    : undefined;
}

/** Asked before a download, which would be in vain. */
export function requireWritable(repo: Repo): void {
  try {
    mkdirSync(meaningPath(repo), { recursive: true });
    accessSync(meaningPath(repo), constants.W_OK);
  } catch (error) {
    throw new UserError(`${UNWRITABLE} ${errorMessage(error)}`);
  }
}

function write(repo: Repo, value: MeaningSwitch): MeaningSwitch {
  requireWritable(repo);
  replaceFile(meaningPath(repo, "switch.json"), `${JSON.stringify({ version: 1, ...value })}\n`);
  return value;
}

export const switchOn = (repo: Repo, model: Pick<MeaningSwitch, "model" | "id">): MeaningSwitch =>
  write(repo, { on: true, ...model, since: new Date().toISOString() });

export function switchOff(repo: Repo): void {
  const on = readSwitch(repo);
  if (on) write(repo, { ...on, on: false });
  else if (whySwitchIsLost(repo)) rmSync(meaningPath(repo, "switch.json"));
}

export function markDamaged(repo: Repo, on: MeaningSwitch, damage: string): void {
  try {
    if (isStillOn(repo, on)) write(repo, { ...on, damage });
  } catch {
    // The folder is read-only.
  }
}

export const isStillOn = (repo: Repo, { since }: MeaningSwitch): boolean => readSwitch(repo)?.since === since;
