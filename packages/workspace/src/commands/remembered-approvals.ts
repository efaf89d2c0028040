import { createHash } from "node:crypto";
import { join } from "node:path";
import { pathDigest, type RunHome, readAs } from "@whytrail/engine";
import { replaceFile, userConfigFolder } from "@whytrail/system";
import * as z from "zod/mini";
import { makefileRunBy, type Script, scriptsRunBy } from "./scripts.ts";

const approvalSchema = z.object({ version: z.literal(1) });

/** What an approval of a command covers, as the project stands now. */
export interface ApprovalScope {
  hash: string;
  scripts: Script[];
  hasMakefile: boolean;
}

export function approvalScope({ cwd }: RunHome, command: string): ApprovalScope {
  const scripts = scriptsRunBy(cwd, command);
  const makefile = makefileRunBy(cwd, [command, ...scripts.map(({ text }) => text)]);
  const covered = JSON.stringify([command, scripts.map(({ name, text }) => [name, text]), makefile]);
  return { hash: createHash("sha256").update(covered).digest("hex"), scripts, hasMakefile: makefile !== "" };
}

/** One file for each approval, so that two runs never overwrite one another's. A repository's worktrees share them. */
const approvalPath = ({ env, repo, cwd }: RunHome, hash: string): string =>
  join(userConfigFolder(env), "approved", pathDigest(repo?.commonDir ?? cwd), `${hash}.json`);

export const isRemembered = (home: RunHome, hash: string): boolean =>
  readAs(approvalSchema, approvalPath(home, hash)) !== undefined;

export const remember = (home: RunHome, hash: string): void =>
  replaceFile(approvalPath(home, hash), `${JSON.stringify({ version: 1 })}\n`, 0o600);

export const isApproved = (home: RunHome, command: string): boolean =>
  isRemembered(home, approvalScope(home, command).hash);

export const rememberApproval = (home: RunHome, command: string): void =>
  remember(home, approvalScope(home, command).hash);
