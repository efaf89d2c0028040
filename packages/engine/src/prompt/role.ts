import { readFileSync, realpathSync, statSync } from "node:fs";
import { resolve } from "node:path";
import type { Repo } from "@whytrail/git";
import { CONFIG_FILE, type ProjectConfig, readNotCheckedOut } from "@whytrail/history";
import { isSecretsFile } from "@whytrail/redact";
import { pathWithin, tryDecodeText, UserError } from "@whytrail/system";
import * as z from "zod/mini";

/** A part that an agent plays. Each is a file in its kind's `prompts` folder. */
export interface Role {
  /** Its key under `roles` in the project's config. */
  name: string;
  /** Undefined takes the user's fallback agent. */
  agent?: string | undefined;
  instructions: string;
}

const MAX_PROMPT_BYTES = 64 * 1024;
const overrideSchema = z.strictObject({ agent: z.optional(z.string()), prompt: z.optional(z.string()) });

/** A role with the project's choice of agent and prompt file. The project can only name one of the user's agents. */
export function loadRole(project: { repo: Repo | undefined; config: ProjectConfig }, role: Role): Role {
  const given = project.config.roles?.[role.name];
  if (given === undefined || !project.repo) return role;
  const mistake = (problem: string) => new UserError(`${CONFIG_FILE}: roles.${role.name}${problem}.`);
  const { data } = overrideSchema.safeParse(given);
  if (!data) throw mistake(' must be like {"agent": "<name>", "prompt": "<file>"}');
  const instructions = data.prompt === undefined ? role.instructions : readPrompt(project.repo, data.prompt);
  if (!instructions)
    throw mistake(".prompt must name a text file in the repository, of at most 64 KB. Save it as UTF-8");
  return { name: role.name, agent: data.agent ?? role.agent, instructions };
}

function readPrompt({ root }: Repo, path: string): string | undefined {
  const real = realPath(resolve(root, path));
  const name = real ? pathWithin(realpathSync.native(root), real) : pathWithin(root, resolve(root, path));
  if (!name || name.includes("\0") || /(^|\/)\.git(\/|$)/i.test(name) || isSecretsFile(name))
    return undefined;
  const bytes = real ? readSmallFile(real) : readNotCheckedOut(root, name);
  if (!bytes || bytes.length > MAX_PROMPT_BYTES) return undefined;
  return tryDecodeText(bytes)?.replace(/\r\n?/g, "\n").trim();
}

function readSmallFile(path: string): Buffer | undefined {
  const stats = statSync(/* turbopackIgnore: true */ path);
  return stats.isFile() && stats.size <= MAX_PROMPT_BYTES
    ? readFileSync(/* turbopackIgnore: true */ path)
    : undefined;
}

/** Undefined for a path that is missing, loops or cannot be one. Only `native` spells out Windows's `ENV~1`. */
function realPath(path: string): string | undefined {
  try {
    return realpathSync.native(path);
  } catch {
    return undefined;
  }
}
