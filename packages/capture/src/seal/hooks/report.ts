/** What a hook has to tell the user, a line each, and the faults that belong in its log. */
export interface HookReport {
  lines: string[];
  faults: unknown[];
  /** Set only where plain git would have refused the commit. */
  stopsCommit?: boolean;
}

export const shortOid = (oid: string): string => oid.slice(0, 7);

/** The lines as they are printed. */
export function hookLines(lines: readonly string[]): string {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: paths and config keys come from the repository
  return lines.map((line) => `whytrail: ${line.replace(/[\x00-\x1f\x7f-\x9f]+/g, " ")}\n`).join("");
}
