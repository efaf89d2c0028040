import type { Role } from "@whytrail/engine";
import type { GateName } from "../state/gate-table.ts";
import { REVIEW_RULES } from "./review-rules.ts";

/** One aspect of a code review. It is asked in a call of its own, or with others in a joint review. */
export interface Lens extends Role {
  /** What a joint reply calls it. */
  key: string;
  gate: GateName;
  checks: string;
}

export function lens({ opening, ...own }: Omit<Lens, "instructions"> & { opening: string }): Lens {
  return { ...own, instructions: `${opening}\n\n${own.checks}\n\n${REVIEW_RULES}` };
}
