import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { CODING_AGENTS } from "@whytrail/coding-agents";
import { isInside } from "@whytrail/system";
import type { SetupChanges } from "./changes.ts";
import { AGENT_SECTION, KEEP_LINES, SECTION_END, SECTION_START } from "./templates/agent-section.ts";

/** Each file once, since one is often a link to another, and none that lies outside the repository. */
function agentDocs(changes: SetupChanges): { path: string; text: string }[] {
  const root = realpathSync(changes.repo.root);
  const paths = Object.values(CODING_AGENTS)
    .map(({ instructions }) => join(root, instructions))
    .map((path) => (existsSync(path) ? realpathSync(path) : path));
  return [...new Set(paths)].flatMap((path) => {
    const text = isInside(root, path) ? changes.read(path) : undefined;
    return text === undefined ? [] : [{ path, text }];
  });
}

export function addAgentSections(changes: SetupChanges): void {
  for (const { path, text } of agentDocs(changes)) {
    if (text.includes("\0"))
      changes.warnings.push(`${changes.shown(path)} is not UTF-8, so it was left as it is.`);
    if (text.includes("\0")) continue;
    const end = text.includes("\r\n") ? "\r\n" : "\n";
    const added = `${text}${text && end}${AGENT_SECTION.join(end)}${end}`;
    changes.write(path, text.includes(SECTION_START) ? withBlankLines(text, end) : added);
  }
}

/** Brings a section that is there to the layout that Prettier accepts, and keeps its words. */
function withBlankLines(text: string, end: string): string {
  return text
    .replace(`${SECTION_START}${end}#`, `${SECTION_START}${end}${end}#`)
    .replace(`(whytrail)${end}${end}- `, `(whytrail)${end}${end}${KEEP_LINES}${end}- `)
    .replace(new RegExp(`(?<=[^\\r\\n]${end})${SECTION_END}`), `${end}${SECTION_END}`);
}

export function removeAgentSections(changes: SetupChanges): void {
  for (const { path, text } of agentDocs(changes)) {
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
