import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import {
  checkSettings,
  decodeText,
  type Environment,
  errorCode,
  errorMessage,
  MAX_TIMEOUT_MS,
  NotText,
  UserError,
  userConfigFolder,
} from "@whytrail/system";
import * as z from "zod/mini";
import { CLI_KINDS } from "./cli/definition.ts";
import { type AgentDefinition, findKind, KIND_NAMES } from "./find-kind.ts";

const MAX_BYTES = 1024 * 1024;
const AGENT_NAME = /^[\p{L}\p{N}][\p{L}\p{N}_.-]{0,63}$/u;
const KEY_SETTING = /^(?:x?[_-]?api|auth|access)?[_-]?(?:key|token|secret)$|^(?:authorization|password)$/i;
const NO_KEYS = "must not be here: put the key in an environment variable, and name that in apiKeyEnv";

export interface UserConfig {
  agents: Record<string, AgentDefinition>;
  fallback?: string | undefined;
  retryDelayMs: number;
  timeoutMs: number;
  commandTimeoutMs: number;
}

export const userConfigFile = (env: Environment = process.env): string =>
  join(userConfigFolder(env), "config.json");

/** The user's config, or the defaults. Throws a `UserError` that names the file and the key. */
export function readUserConfig(env: Environment = process.env): UserConfig {
  const path = userConfigFile(env);
  const checked = checkSettings(userConfigSchema(), readText(path));
  if (!checked.ok) throw new UserError(`${path}: ${checked.reason}. Correct the file.`);
  return checked.value;
}

function readText(path: string): string {
  try {
    const stats = statSync(path);
    if (stats.isFile() && stats.size <= MAX_BYTES) return decodeText(readFileSync(path), path);
  } catch (error) {
    if (error instanceof NotText) throw error;
    if (errorCode(error) === "ENOENT" || errorCode(error) === "ENOTDIR") return "";
    throw new UserError(`Cannot read ${path} (${errorCode(error) ?? errorMessage(error)}).`);
  }
  throw new UserError(`${path} must be a file of at most 1 MB.`);
}

function userConfigSchema(): z.ZodMiniType<UserConfig> {
  const milliseconds = (least: number, usual: number) =>
    z._default(z.int().check(z.gte(least), z.lte(MAX_TIMEOUT_MS)), usual);
  const definition = z.pipe(z.looseObject({ kind: z.enum(KIND_NAMES) }), z.transform(checkDefinition));
  const agents = z
    .record(z.string(), definition)
    .check(
      z.refine(
        (all) => Object.keys(all).every((name) => AGENT_NAME.test(name)),
        "must have names of up to 64 letters, digits, dots, dashes and underscores, a letter or digit first",
      ),
    );
  return z
    .strictObject({
      version: z.optional(z.literal(1)),
      agents: z._default(agents, {}),
      fallback: z.optional(z.string()),
      retryDelayMs: milliseconds(0, 5000),
      timeoutMs: milliseconds(1, 600_000),
      commandTimeoutMs: milliseconds(1, 600_000),
    })
    .check(
      z.refine(
        ({ agents, fallback }) =>
          fallback === undefined || [...Object.keys(agents), ...CLI_KINDS].includes(fallback),
        { path: ["fallback"], message: `must be a name under agents, or one of ${CLI_KINDS.join(", ")}` },
      ),
    );
}

/** Checks an agent against its own kind's schema. A union of all would only say that none of them fits. */
function checkDefinition(input: { kind: string }, { issues }: z.core.ParsePayload): AgentDefinition {
  const key = Object.keys(input).find((setting) => KEY_SETTING.test(setting));
  if (key) issues.push({ code: "custom", input, path: [key], message: NO_KEYS });
  const { data, error } = findKind(input.kind).schema.safeParse(input);
  for (const issue of error?.issues ?? []) issues.push({ ...issue, input } as z.core.$ZodRawIssue);
  return data ?? z.NEVER;
}
