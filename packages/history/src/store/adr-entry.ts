import type { ContextEntry } from "../schema.ts";
import { RECORDED_BY } from "./entry.ts";

/** Differs from the hooks' `recorded_by`, so that they never mistake a decision record for its commit's own entry. */
export const RECORDED_BY_ADR = `${RECORDED_BY} import adr`;

export const isAdrEntry = (entry: ContextEntry): boolean => entry.recorded_by === RECORDED_BY_ADR;
