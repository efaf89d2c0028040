import { createHash } from "node:crypto";
import { join } from "node:path";
import { pathDigest, type RunHome, readAs } from "@whytrail/engine";
import { replaceFile, userConfigFolder } from "@whytrail/system";
import * as z from "zod/mini";
import { makefileBehind, type Script, scriptsBehind } from "./scripts.ts";

const approvalSchema = z.object({ version: z.literal(1) });

/** What an approval of a command covers, as the project stands now. */
export interface Subject {
  hash: string;
  scripts: Script[];
  hasMakefile: boolean;
}

export function subjectOf({ cwd }: RunHome, command: string): Subject {
  const scripts = scriptsBehind(cwd, command);
  const makefile = makefileBehind(cwd, [command, ...scripts.map(({ text }) => text)]);
  const covered = JSON.stringify([command, scripts.map(({ name, text }) => [name, text]), makefile]);
  return { hash: createHash("sha256").update(covered).digest("hex"), scripts, hasMakefile: makefile !== "" };
}

/** A file each, so that two runs never lose one another's. A repository's worktrees share them. */
const approvalPath = ({ env, repo, cwd }: RunHome, hash: string): string =>
  join(userConfigFolder(env), "approved", pathDigest(repo?.commonDir ?? cwd), `${hash}.json`);

export const isRemembered = (home: RunHome, hash: string): boolean =>
  readAs(approvalSchema, approvalPath(home, hash)) !== undefined;

export const remember = (home: RunHome, hash: string): void =>
  replaceFile(approvalPath(home, hash), `${JSON.stringify({ version: 1 })}\n`, 0o600);

export const isApproved = (home: RunHome, command: string): boolean =>
  isRemembered(home, subjectOf(home, command).hash);

export const rememberApproval = (home: RunHome, command: string): void =>
  remember(home, subjectOf(home, command).hash);
