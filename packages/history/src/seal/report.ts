/** What a hook has to tell the user, a line each, and the faults that belong in its log. */
export interface Report {
  lines: string[];
  faults: unknown[];
}

export const shortId = (oid: string): string => oid.slice(0, 7);
