import { existsSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "@whytrail/git";
import {
  COMMITS_FILE,
  CONFIG_FILE,
  CONTEXT_DIR,
  CURRENT_DIR,
  DEFAULT_PREFS,
  EMPTY_TABLE,
  type Layout,
  PREFS_DIR,
  pathSteps,
  TABLE_FILE,
} from "@whytrail/history";
import { asBytes, type Changes } from "./changes.ts";
import { addRules } from "./rules.ts";
import { ATTRIBUTE_RULES, CONFIG, IGNORE_RULES } from "./templates/context.ts";

/** Adds whatever is missing from `.context/`, and changes nothing that is there. */
export function scaffoldContext(changes: Changes, layout: Layout): void {
  const { root } = changes.repo;
  const files: [string, string][] = [
    [CONFIG_FILE, CONFIG],
    ...Object.entries(DEFAULT_PREFS).map(([name, text]): [string, string] => [`${PREFS_DIR}/${name}`, text]),
    // Notes outlast a switch to a branch that has no .context/.gitignore.
    [`${CURRENT_DIR}/.gitignore`, "*\n"],
  ];
  if (layout === "single" && !existsSync(join(root, COMMITS_FILE)))
    files.push([COMMITS_FILE, ""], [TABLE_FILE, EMPTY_TABLE]);
  const rules: [string, string[]][] = [
    [`${CONTEXT_DIR}/.gitignore`, IGNORE_RULES],
    [`${CONTEXT_DIR}/.gitattributes`, ATTRIBUTE_RULES],
  ];
  for (const [path] of [...files, ...rules]) requirePlainPath(root, path);
  for (const [path, lines] of rules) addRules(changes, join(root, path), lines);
  for (const [path, content] of files) {
    if (!existsSync(join(root, path))) changes.write(join(root, path), asBytes(content));
  }
}

/** `.context` itself may be a link of the user's own. One inside it may come from a clone, and lead anywhere. */
function requirePlainPath(root: string, path: string): void {
  for (const { name, stats } of pathSteps(root, path)) {
    const isInTheWay = stats.isSymbolicLink()
      ? name !== CONTEXT_DIR
      : stats.isDirectory() === (name === path);
    if (!isInTheWay) continue;
    const kind = stats.isSymbolicLink() ? "a symbolic link" : stats.isDirectory() ? "a folder" : "a file";
    throw new UserError(
      `${name} is ${kind}, and whytrail needs that name. Move it away, then run this again.`,
    );
  }
}
