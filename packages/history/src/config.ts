import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Repo } from "@whytrail/git";
import { createRedactor, type Redactor } from "@whytrail/redact";
import {
  checkSettings,
  decodeLossy,
  decodeText,
  errorMessage,
  readIfPresent,
  UserError,
} from "@whytrail/system";
import { findMisplacedDenyList, type ProjectConfig, projectConfigSchema } from "./config-schema.ts";
import { CONFIG_FILE } from "./paths.ts";
import { maybeSparse, readCommitted } from "./sparse.ts";

const MAX_CONFIG_BYTES = 1024 * 1024;

/** As `init` writes it, or empty. */
const isBlank = (text: string): boolean => /^(\{("version":1)?\})?$/.test(text.replace(/\s+/g, ""));

/** The project's config. Throws a `UserError` that names the file and the key. */
export function readConfig(repo: Repo): ProjectConfig {
  const text = decodeText(configBytes(repo) ?? Buffer.alloc(0), CONFIG_FILE);
  if (isBlank(text)) return {};
  const checked = checkSettings(projectConfigSchema(), text);
  if (!checked.ok) throw configMistake(checked.reason);
  const stray = findMisplacedDenyList(checked.value);
  if (stray) throw configMistake(`${stray} is not a setting; the list belongs under redact.deny`);
  return checked.value;
}

/** The redactor with this project's literals and exceptions. */
export function projectRedactor(repo: Repo): Redactor {
  return createRedactor(readConfig(repo).redact);
}

/** The project's config or, where that is broken, the error and the settings that must hold all the same. */
export function configOrSalvaged(repo: Repo): { config: ProjectConfig; configError?: string } {
  try {
    return { config: readConfig(repo) };
  } catch (error) {
    const record = /^(?![ \t]*\/\/).*"record"\s*:\s*"reasons"/m.test(lossyText(repo)) ? "reasons" : "all";
    const config = { history: { record }, redact: { deny: salvagedDenyList(repo) } } as const;
    return { config, configError: errorMessage(error) };
  }
}

/** False where a commit gets an entry only for what git does not hold. */
export const recordsEveryCommit = ({ history }: ProjectConfig): boolean => history?.record !== "reasons";

/** As much of `redact.deny` as can be read from a config that does not parse. */
export function salvagedDenyList(repo: Repo): string[] {
  const list = /"deny"\s*:\s*\[?((?:\s|,|\/\/.*|"(?:[^"\\\n]|\\.)*")*)/.exec(lossyText(repo))?.[1] ?? "";
  return (list.match(/"(?:[^"\\\n]|\\.)+"/g) ?? [])
    .map((quoted) => quoted.slice(1, -1).replace(/\\(["\\])/g, "$1"))
    .flatMap(wildcardUndecodedLetters);
}

function lossyText(repo: Repo): string {
  try {
    return decodeLossy(configBytes(repo) ?? Buffer.alloc(0)).replaceAll("\0", "");
  } catch {
    return "";
  }
}

/** A word with letters that could not be decoded would match nothing, so those letters become wildcards. */
function wildcardUndecodedLetters(word: string): string[] {
  if (!word.includes("\ufffd")) return [word];
  const pattern = word.replace(/[^ -~]+/g, "*");
  // With too little left, it would match every word.
  return /\w{3}/.test(pattern) ? [pattern] : [];
}

const configMistake = (problem: string): UserError =>
  new UserError(`${CONFIG_FILE}: ${problem}. Correct the file.`);

function configBytes(repo: Repo): Buffer | undefined {
  const path = join(repo.root, CONFIG_FILE);
  if (!existsSync(path)) {
    // If the file is missing from the disk but is in HEAD, its `redact.deny` must still apply.
    const mayBeCommitted =
      maybeSparse(repo.root) || existsSync(join(repo.commonDir, "whytrail", "launch.sh"));
    return mayBeCommitted ? readCommitted(repo.root, CONFIG_FILE) : undefined;
  }
  const stats = statSync(path);
  if (!stats.isFile() || stats.size > MAX_CONFIG_BYTES)
    throw configMistake("it must be a file of at most 1 MB");
  const bytes = readIfPresent(path);
  // In a sparse checkout, a blank config may have been written over the team's, so the committed one wins.
  const mayCover = isBlank(decodeLossy(bytes ?? Buffer.alloc(0))) && maybeSparse(repo.root);
  return (mayCover && readCommitted(repo.root, CONFIG_FILE)) || bytes;
}
