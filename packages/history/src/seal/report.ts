/** What a hook has to tell the user, a line each, and the faults that belong in its log. */
export interface Report {
  lines: string[];
  faults: unknown[];
}

export const shortId = (oid: string): string => oid.slice(0, 7);

export const counted = (amount: number, one: string, many = `${one}s`): string =>
  `${String(amount).replace(/\B(?=(?:\d{3})+$)/g, ",")} ${amount === 1 ? one : many}`;
