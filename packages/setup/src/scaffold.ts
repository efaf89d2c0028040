import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import {
  COMMITS_FILE,
  CONFIG_FILE,
  CONTEXT_DIR,
  CURRENT_DIR,
  DEFAULT_PREFS,
  EMPTY_TABLE,
  filesNotCheckedOut,
  type Layout,
  maybeSparse,
  PREFS_DIR,
  readCommitted,
  TABLE_FILE,
} from "@whytrail/history";
import { asBytes, readBytes, type SetupChanges } from "./changes.ts";
import { keepOutOfPackages } from "./packagers.ts";
import { requirePlainPath } from "./plain-path.ts";
import { addRules } from "./rules.ts";
import { ATTRIBUTE_RULES, CONFIG, IGNORE_RULES, PRETTIER_CONFIG } from "./templates/context.ts";

/** Adds whatever is missing from `.context/`, and changes nothing that is there, on disk or only in git. */
export function scaffoldContext(changes: SetupChanges, layout: Layout): void {
  const { root } = changes.repo;
  const hidden = [...filesNotCheckedOut(root, CONTEXT_DIR).keys()];
  const files: [string, string][] = [
    [CONFIG_FILE, CONFIG],
    ...Object.entries(DEFAULT_PREFS).map(([name, text]): [string, string] => [`${PREFS_DIR}/${name}`, text]),
    [`${CONTEXT_DIR}/.prettierrc`, PRETTIER_CONFIG],
  ];
  if (layout === "single" && !existsSync(join(root, COMMITS_FILE)))
    files.push([COMMITS_FILE, ""], [TABLE_FILE, EMPTY_TABLE]);
  const rules: [string, string[]][] = [
    [`${CONTEXT_DIR}/.gitignore`, IGNORE_RULES],
    [`${CONTEXT_DIR}/.gitattributes`, ATTRIBUTE_RULES],
  ];
  // Notes outlast a switch to a branch that has no .context/.gitignore.
  const notesRule = `${CURRENT_DIR}/.gitignore`;
  for (const path of [notesRule, ...[...files, ...rules].map(([path]) => path)]) requirePlainPath(root, path);
  for (const [path, lines] of rules) addRules(changes, join(root, path), lines);
  if (!existsSync(join(root, notesRule))) changes.write(join(root, notesRule), "*\n");
  for (const [path, content] of files) {
    // Git would refuse to add a new file to a folder that it leaves out.
    if (
      hidden.some((name) => name === CONFIG_FILE || name.startsWith(`${posix.dirname(path)}/`)) &&
      !existsSync(join(root, path))
    )
      continue;
    const onDisk = readBytes(join(root, path));
    // In a sparse checkout, a default may have been written over the team's file.
    const mayCover = onDisk === asBytes(content) && maybeSparse(root);
    if (onDisk === undefined || mayCover)
      changes.write(join(root, path), readCommitted(root, path)?.toString("latin1") ?? asBytes(content));
  }
  keepOutOfPackages(changes);
}
