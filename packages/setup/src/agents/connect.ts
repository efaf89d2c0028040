import { existsSync, lstatSync } from "node:fs";
import { join } from "node:path";
import { CODING_AGENT_NAMES, CODING_AGENTS, type CodingAgentName } from "@whytrail/coding-agents";
import type { Repo } from "@whytrail/git";
import { filesNotCheckedOut } from "@whytrail/history";
import { UserError } from "@whytrail/system";
import type { SetupChanges } from "../changes.ts";
import { hasOriginal, keepOriginal } from "../originals.ts";
import { AGENT_SECTION, SECTION_END } from "../templates/agent-section.ts";
import { BrokenConfig, type ConfigFile } from "./config-file.ts";
import { projectIndent } from "./indent.ts";
import { readInRepo } from "./read-config.ts";
import { editorsByFile, withoutOurs } from "./settings.ts";

type Step = (changes: SetupChanges) => void;

/** Reads and checks every file now, so that a refusal comes before any change. The result makes the changes. */
export function planAgents(repo: Repo, names: readonly CodingAgentName[]): Step {
  const unknown = names.find((name) => !CODING_AGENT_NAMES.includes(name));
  if (unknown !== undefined)
    throw new UserError(
      `There is no agent named "${unknown}". Choose from ${CODING_AGENT_NAMES.join(", ")}.`,
    );
  const agents = Object.values(CODING_AGENTS).filter(({ name }) => names.includes(name));
  const instructions = new Set(agents.map((agent) => agent.instructions));
  const steps = [
    ...[...editorsByFile(agents)].map(([file, editors]) => planFile(repo, file, editors)),
    ...[...instructions].map((file) => planInstructions(repo, file)),
  ];
  return (changes) => {
    for (const step of steps) step(changes);
  };
}

function planFile(repo: Repo, file: string, editors: readonly ConfigFile[]): Step {
  try {
    const before = readInRepo(repo, file);
    const indent = projectIndent(repo.root);
    const after = editors.reduce(
      (text, editor) =>
        ["absent", "outdated"].includes(editor.state(text)) ? editor.add(text, indent) : text,
      before ?? "",
    );
    const isTaken = editors.some((editor) => editor.state(after) === "theirs");
    const isChanged = after !== (before ?? "");
    // The file may hold some of our settings already, which uninstall must not bring back.
    const original = isChanged && before ? withoutOurs(editors, before) || undefined : before;
    const isReversible = !isChanged || (withoutOurs(editors, after) || undefined) === original;
    return (changes) => {
      if (isTaken)
        changes.warnings.push(`${file} has a whytrail of your own already, which was left as it is.`);
      if (!isChanged) return;
      const path = join(repo.root, file);
      changes.write(path, after);
      // Only when uninstall could not work the original out, as with an empty `"mcpServers": {}`. Another clone
      // has no such record, so there uninstall removes the empty object too.
      if (!isReversible || hasOriginal(repo, path)) keepOriginal(changes, path, before, { original });
    };
  } catch (error) {
    if (!(error instanceof BrokenConfig)) throw error;
    throw new UserError(`${file} ${error.message}. Nothing was changed. Mend it, and run this again.`);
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
