import { existsSync, lstatSync } from "node:fs";
import { join } from "node:path";
import type { Repo } from "@whytrail/git";
import { filesNotCheckedOut } from "@whytrail/history";
import { UserError } from "@whytrail/system";
import type { SetupChanges } from "../changes.ts";
import { keepOriginal } from "../originals.ts";
import { AGENT_SECTION, SECTION_END } from "../templates/agent-section.ts";
import { AGENTS } from "./agents.ts";
import { BrokenConfig, type ConfigFile } from "./config-file.ts";
import { projectIndent } from "./indent.ts";
import { AGENT_NAMES, type AgentName } from "./names.ts";
import { readInRepo } from "./read-config.ts";

type Step = (changes: SetupChanges) => void;

/** Reads and checks every file now, so that a refusal comes before any change. The result makes the changes. */
export function planAgents(repo: Repo, names: readonly AgentName[]): Step {
  const unknown = names.find((name) => !AGENT_NAMES.includes(name));
  if (unknown !== undefined)
    throw new UserError(`There is no agent named "${unknown}". Choose from ${AGENT_NAMES.join(", ")}.`);
  const agents = AGENT_NAMES.filter((name) => names.includes(name)).map((name) => AGENTS[name]);
  const steps = agents.flatMap(({ configs, instructions }) => [
    ...configs.map((config) => planConfig(repo, config)),
    planInstructions(repo, instructions),
  ]);
  return (changes) => {
    for (const step of steps) step(changes);
  };
}

function planConfig(repo: Repo, config: ConfigFile): Step {
  try {
    const before = readInRepo(repo, config.path);
    const state = config.state(before ?? "");
    if (state === "ours") return () => {};
    if (state === "theirs")
      return ({ warnings }) =>
        warnings.push(`${config.path} has a server named whytrail already, which was left as it is.`);
    const after = config.add(before ?? "", projectIndent(repo.root));
    const isReversible = (config.remove(after) || undefined) === before;
    return (changes) => {
      const path = join(repo.root, config.path);
      changes.write(path, after);
      // Only when uninstall could not work the original out, as with an empty `"mcpServers": {}`. Another clone
      // has no such record, so there uninstall removes the empty object too.
      if (!isReversible) keepOriginal(changes, path, before);
    };
  } catch (error) {
    if (!(error instanceof BrokenConfig)) throw error;
    throw new UserError(`${config.path} ${error.message}. Nothing was changed. Mend it, and run this again.`);
  }
}

/** A file that is there gets its section from `addAgentSections`. */
function planInstructions(repo: Repo, name: string): Step {
  const path = join(repo.root, name);
  // Claude Code reads AGENTS.md only where there is no CLAUDE.md, so a new one must not hide it.
  const imports =
    name === "CLAUDE.md" &&
    (existsSync(join(repo.root, "AGENTS.md")) || filesNotCheckedOut(repo.root, "AGENTS.md").size > 0)
      ? ["@AGENTS.md", ""]
      : [];
  const lines = AGENT_SECTION.flatMap((line) => (line === SECTION_END ? [...imports, line] : [line]));
  return (changes) => {
    if (filesNotCheckedOut(repo.root, name).size > 0) return;
    if (!lstatSync(path, { throwIfNoEntry: false })) return changes.write(path, `${lines.join("\n")}\n`);
    try {
      readInRepo(repo, name);
    } catch (error) {
      if (!(error instanceof BrokenConfig)) throw error;
      changes.warnings.push(`${name} ${error.message}, so it may lack whytrail's instructions.`);
    }
  };
}

/** The agents whose project settings name a whytrail server. */
export function connectedAgents(repo: Repo): AgentName[] {
  return AGENT_NAMES.filter((name) => {
    const [servers] = AGENTS[name].configs;
    try {
      return servers && servers.state(readInRepo(repo, servers.path) ?? "") !== "absent";
    } catch (error) {
      if (error instanceof BrokenConfig) return false;
      throw error;
    }
  });
}
