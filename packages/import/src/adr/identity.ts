import { type ContextEntry, RECORDED_BY } from "@whytrail/history";

/** Not the hooks' own mark: a seal must never take a record for the entry of the commit that carries it. */
export const RECORDED_BY_ADR = `${RECORDED_BY} import adr`;

export const isAdrEntry = (entry: ContextEntry): boolean => entry.recorded_by === RECORDED_BY_ADR;
