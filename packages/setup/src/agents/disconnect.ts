import { lstatSync, rmdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { listIfPresent } from "@whytrail/system";
import { readBytes, type SetupChanges } from "../changes.ts";
import { SECTION_END, SECTION_START } from "../templates/agent-section.ts";
import { AGENTS } from "./agents.ts";
import { BrokenConfig, type ConfigFile } from "./config-file.ts";
import { readInRepo } from "./read-config.ts";

const statsOf = (path: string) => lstatSync(path, { throwIfNoEntry: false });

/** Undoes `init --agent`, in any clone. `restored` are the files that were given back from a copy. */
export function removeAgents(changes: SetupChanges, restored: ReadonlySet<string>): void {
  for (const { configs, instructions } of Object.values(AGENTS)) {
    for (const config of configs) {
      if (!restored.has(join(changes.repo.root, config.path))) removeFromConfig(changes, config);
    }
    const path = join(changes.repo.root, instructions);
    const text = (statsOf(path)?.isFile() && readBytes(path)) || "";
    const rest = text.slice(text.indexOf(SECTION_END)).trimEnd();
    if (text.startsWith(SECTION_START) && rest === SECTION_END) changes.remove(path);
  }
}

function removeFromConfig(changes: SetupChanges, config: ConfigFile): void {
  const path = join(changes.repo.root, config.path);
  let text: string | undefined;
  try {
    text = readInRepo(changes.repo, config.path);
    if (!text?.includes("whytrail") || config.state(text) !== "ours") return;
    const after = config.remove(text);
    if (after) changes.write(path, after);
    else if (statsOf(path)?.isFile()) removeWithFolder(changes, path);
    else changes.write(path, path.endsWith(".json") ? "{}\n" : "");
  } catch (error) {
    if (!(error instanceof BrokenConfig)) throw error;
    if (text) changes.warnings.push(`${config.path} ${error.message}. Take whytrail out of it by hand.`);
  }
}

function removeWithFolder(changes: SetupChanges, path: string): void {
  changes.remove(path);
  const folder = dirname(path);
  if (statsOf(folder)?.isDirectory() && listIfPresent(folder).length === 0) rmdirSync(folder);
}
