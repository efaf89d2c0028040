import { statSync } from "node:fs";
import { join } from "node:path";
import { listIfPresent } from "@whytrail/system";
import { readBytes } from "../changes.ts";

/** The indent that the project's Prettier would ask of a new JSON file. Its config is searched, never run. */
export function projectIndent(root: string): string {
  const text = (name: string): string =>
    statSync(join(root, name), { throwIfNoEntry: false })?.isFile()
      ? (readBytes(join(root, name)) ?? "")
      : "";
  const prettier = listIfPresent(root)
    .filter((name) => /^(\.prettierrc|prettier\.config\.|package\.json$)/.test(name))
    .map((name) => text(name).split(/\boverrides\b/)[0])
    .join("\n");
  const sections = text(".editorconfig").split(/^(?=\[)/m);
  const editor = sections
    .filter((section) => /^\[(\*|.*\*\.(json|\{.*\bjson\b.*\}))\]/.test(section))
    .reverse()
    .join("\n");
  const tabs =
    /\buseTabs\W+(true|false)/.exec(prettier)?.[1] ?? /^indent_style\s*=\s*(\w+)/m.exec(editor)?.[1];
  const width = /\btabWidth\W+(\d)/.exec(prettier)?.[1] ?? /^indent_size\s*=\s*(\d)/m.exec(editor)?.[1];
  return tabs === "true" || tabs === "tab" ? "\t" : " ".repeat(Number(width) || 2);
}
