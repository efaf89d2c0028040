import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { isInside } from "@whytrail/git";
import { type Changes, readBytes } from "./changes.ts";
import { AGENT_SECTION, SECTION_END, SECTION_START } from "./templates/agent-section.ts";

const AGENT_DOCS = ["CLAUDE.md", "AGENTS.md", "GEMINI.md"];

/** Each file once, since one is often a link to another, and none that lies outside the repository. */
function agentDocs(root: string): { path: string; text: string }[] {
  const paths = AGENT_DOCS.map((name) => join(root, name)).filter((path) => existsSync(path));
  return [...new Set(paths.map((path) => realpathSync(path)))]
    .filter((path) => isInside(realpathSync(root), path))
    .map((path) => ({ path, text: readBytes(path) ?? "" }));
}

export function addAgentSections(changes: Changes): void {
  for (const { path, text } of agentDocs(changes.repo.root)) {
    if (text.includes("\0"))
      changes.warnings.push(`${changes.shown(path)} is not UTF-8, so it was left as it is.`);
    if (text.includes("\0") || text.includes(SECTION_START)) continue;
    const end = text.includes("\r\n") ? "\r\n" : "\n";
    changes.write(path, `${text}${end}${AGENT_SECTION.join(end)}${end}`);
  }
}

export function removeAgentSections(changes: Changes): void {
  for (const { path, text } of agentDocs(changes.repo.root)) {
    const start = text.indexOf(SECTION_START);
    const end = text.indexOf(SECTION_END, start);
    if (start < 0 || end < 0) continue;
    const before = text.slice(0, start).replace(/\r?\n$/, "");
    const after = text.slice(end + SECTION_END.length).replace(/^\r?\n/, "");
    // On a dry run, a file that is to go is still there.
    if (changes.list.some(({ action, target }) => action === "removed" && target === changes.shown(path)))
      continue;
    changes.write(path, before && after && !before.endsWith("\n") ? `${before}\n${after}` : before + after);
  }
}
