import { join } from "node:path";
import { errorMessage, type Repo, UserError } from "@whytrail/git";
import { createRedactor, type Redactor } from "@whytrail/redact";
import { type ProjectConfig, projectConfigSchema } from "./config-schema.ts";
import { decodeText, readIfPresent } from "./files.ts";
import { CONFIG_FILE } from "./paths.ts";

/** The project's config. Throws a `UserError` that names the file and the key. */
export function readConfig(repo: Repo): ProjectConfig {
  const bytes = readIfPresent(join(repo.root, CONFIG_FILE));
  if (!bytes) return {};
  try {
    return projectConfigSchema.parse(JSON.parse(decodeText(bytes)));
  } catch (error) {
    throw new UserError(`${CONFIG_FILE}: ${errorMessage(error)}`);
  }
}

/** The redactor with this project's literals and exceptions. */
export function projectRedactor(repo: Repo): Redactor {
  return createRedactor(readConfig(repo).redact);
}
