import { lstatSync } from "node:fs";
import { join } from "node:path";
import { CONFIG_FILE, CONTEXT_DIR, filesNotCheckedOut } from "@whytrail/history";
import type { SetupChanges } from "./changes.ts";
import { FILES_RULE, narrowingAdvice, widePattern } from "./package-files.ts";
import { requirePlainPath } from "./plain-path.ts";
import { addRules, hasRules } from "./rules.ts";

/** Lines in a file that make a packager leave `.context/` out. */
interface Exclusion {
  packager: string;
  path: string;
  rules: string[];
  /** Whether the project uses this packager, by the files at its root. Undefined for always. */
  isUsed?: (read: (name: string) => string | undefined) => boolean;
}

const WHY = "Keeps whytrail's history out of";
const has =
  (...names: string[]): Exclusion["isUsed"] =>
  (read) =>
    names.some((name) => read(name) !== undefined);

/**
 * Tried with npm 11, Yarn 1 and 4, pnpm 10, Bun, git, setuptools-scm, cargo, Hatch and Go's own zip rules, but not with
 * Docker. Poetry, PDM and Flit 4 leave the folder out without a rule.
 */
const EXCLUSIONS: Exclusion[] = [
  { packager: "git archive", path: `${CONTEXT_DIR}/.gitattributes`, rules: ["* export-ignore"] },
  { packager: "npm, yarn and pnpm", path: `${CONTEXT_DIR}/.npmignore`, rules: ["*"] },
  // These two leave out a folder that has a manifest of its own.
  {
    packager: "cargo",
    path: `${CONTEXT_DIR}/Cargo.toml`,
    rules: [`# ${WHY} the crate.`, "[workspace]"],
    isUsed(read) {
      const manifest = read("Cargo.toml") ?? "";
      // A workspace of every folder would take this one for a member, and no longer build.
      return /^\s*\[package\]/m.test(manifest) && !/members\s*=\s*\[[^\]]*["'](\.\/)?\*/.test(manifest);
    },
  },
  {
    packager: "Go modules",
    path: `${CONTEXT_DIR}/go.mod`,
    rules: [`// ${WHY} the module's zip.`, "module context.invalid"],
    isUsed: has("go.mod"),
  },
  {
    packager: "Hatch",
    // It reads this file, and the root's .gitignore, where the rule would hide the history from git too.
    path: ".hgignore",
    rules: [`# ${WHY} Hatch's packages.`, "syntax: glob", `${CONTEXT_DIR}/`],
    isUsed: (read) => read("pyproject.toml")?.includes("hatchling.build") ?? false,
  },
  {
    packager: "Docker",
    path: ".dockerignore",
    rules: [CONTEXT_DIR],
    isUsed: has(".dockerignore", "Dockerfile", "Containerfile"),
  },
];

/** What the project's packagers still lack. A link may lead anywhere, so one at the root is left to the user. */
export function missingExclusions(changes: SetupChanges): Exclusion[] {
  const inRoot = (name: string): string => join(changes.repo.root, name);
  const read = (name: string): string | undefined =>
    lstatSync(inRoot(name), { throwIfNoEntry: false })?.isDirectory()
      ? undefined
      : changes.read(inRoot(name));
  return EXCLUSIONS.filter(
    ({ path, rules, isUsed }) => (isUsed?.(read) ?? true) && !hasRules(read(path), rules),
  );
}

export function keepOutOfPackages(changes: SetupChanges): void {
  const { root } = changes.repo;
  for (const { path, rules } of missingExclusions(changes)) {
    const isInContext = path.startsWith(CONTEXT_DIR);
    if (isInContext) requirePlainPath(root, path);
    if (isInContext && filesNotCheckedOut(root, CONFIG_FILE).size > 0) changes.warnLeftOut(path);
    else if (lstatSync(join(root, path), { throwIfNoEntry: false })?.isFile() === false)
      changes.warnings.push(`${path} is not a plain file. Add ${CONTEXT_DIR} to it yourself.`);
    else addRules(changes, join(root, path), rules);
  }
  const wide = widePattern(changes);
  if (!wide) return;
  const manifest = join(root, "package.json");
  if (wide.mended === undefined) changes.warnings.push(narrowingAdvice(wide));
  else if (lstatSync(manifest, { throwIfNoEntry: false })?.isSymbolicLink())
    changes.warnings.push(`package.json is not a plain file. Add "${FILES_RULE}" to its files yourself.`);
  else changes.write(manifest, wide.mended);
}
