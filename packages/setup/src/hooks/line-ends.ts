import { lstatSync } from "node:fs";
import { join } from "node:path";
import { BOM } from "../agents/config-file.ts";
import { readBytes, type SetupChanges } from "../changes.ts";
import { HOOK_NAMES } from "./line.ts";

export const ATTRIBUTES = ".gitattributes";

const HEADING = "# Added by whytrail: a hook with CRLF line ends cannot start, which stops every commit.";
const RULES = [HEADING, ...HOOK_NAMES.map((hook) => `/${hook} text=auto eol=lf`)];

/** This file may itself have been checked out with CRLF. */
const OURS = new RegExp(`${HEADING}\\r?\\n(?:/(?:${HOOK_NAMES.join("|")}) text=auto eol=lf\\r?\\n)+`);

/** Undefined for a link, which git does not follow here. */
function readAttributes(path: string): string | undefined {
  return lstatSync(path, { throwIfNoEntry: false })?.isFile() === false ? undefined : (readBytes(path) ?? "");
}

/** Keeps `core.autocrlf` away from committed hooks. The rules go first, so that the user's own still win. */
export function pinLineEnds(changes: SetupChanges, folder: string): void {
  const path = join(folder, ATTRIBUTES);
  const before = readAttributes(path);
  if (before === undefined || RULES.every((rule) => before.includes(rule))) return;
  const start = before.startsWith(BOM) ? BOM.length : 0;
  changes.write(
    path,
    `${before.slice(0, start)}${RULES.join("\n")}\n${before.slice(start).replace(OURS, "")}`,
  );
}

export function unpinLineEnds(changes: SetupChanges, folder: string): void {
  const path = join(folder, ATTRIBUTES);
  const before = readAttributes(path) ?? "";
  const ours = OURS.exec(before)?.[0];
  if (ours === before) changes.remove(path);
  else if (ours) changes.write(path, before.replace(ours, ""));
}
