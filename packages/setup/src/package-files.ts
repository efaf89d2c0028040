import { join } from "node:path";
import { CONTEXT_DIR } from "@whytrail/history";
import { BrokenConfig } from "./agents/config-file.ts";
import { append, member, parseJson } from "./agents/json-text.ts";
import type { SetupChanges } from "./changes.ts";

// pnpm, Yarn and Bun let a pattern in package.json's `files` overrule .context/.npmignore.

export const FILES_RULE = `!${CONTEXT_DIR}/**`;

/** The end of a pattern that a file of the history can match. */
const HISTORY_FILE_ENDING = /(?:\*\/?|\.(?:md|jsonl?)|[{,(|](?:md|jsonl?)\b.*)$/;

/** A pattern in `files` that takes the history in. */
export interface WidePattern {
  pattern: string;
  /** The manifest with our rule. Undefined under Yarn 1, which answers any `!` rule by packing every file. */
  mended: string | undefined;
}

function reachesHistory(pattern: string, yarn: "classic" | "modern" | undefined): boolean {
  const path = pattern.replace(/^\.?\//, "");
  if (["", ".", "*"].includes(path)) return yarn === "classic";
  const goesDeep = /^\*(\*|\/\*\*)/.test(path) || (yarn === "modern" && /^\*[^/]*$/.test(pattern));
  return goesDeep && HISTORY_FILE_ENDING.test(path);
}

export function widePattern(changes: SetupChanges): WidePattern | undefined {
  const read = (name: string): string | undefined => changes.read(join(changes.repo.root, name));
  const text = read("package.json") ?? "";
  let root: ReturnType<typeof parseJson>;
  try {
    root = parseJson(text);
  } catch (error) {
    // No packager can read it either.
    if (error instanceof BrokenConfig) return undefined;
    throw error;
  }
  const files = member(root, "files");
  if (files?.type !== "array") return undefined;
  const patterns = (files.children ?? []).map(({ value }) => String(value));
  const [lock, manager] = [read("yarn.lock"), String(member(root, "packageManager")?.value)];
  const isClassic = lock?.includes("# yarn lockfile v1") || manager.startsWith("yarn@1.");
  const yarn = isClassic
    ? "classic"
    : lock !== undefined || manager.startsWith("yarn@")
      ? "modern"
      : undefined;
  // Whoever names the folder there means to publish it.
  if (patterns.some((pattern) => /^(\.?\/)?\.context\b/.test(pattern))) return undefined;
  const later = isClassic ? patterns : patterns.slice(patterns.lastIndexOf(FILES_RULE) + 1);
  const pattern = later.find((candidate) => reachesHistory(candidate, yarn));
  if (pattern === undefined) return undefined;
  return { pattern, mended: isClassic ? undefined : append(text, files, undefined, FILES_RULE) };
}

export const narrowingAdvice = ({ pattern }: WidePattern): string =>
  `Yarn 1 packs ${CONTEXT_DIR}/ for "${pattern}" in package.json's files. Name your folders there, or publish with npm.`;
