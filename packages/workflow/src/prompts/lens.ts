import type { Role } from "@whytrail/engine";
import type { GateName } from "../state/gate-table.ts";
import { REVIEW_RULES } from "./review-rules.ts";

/** A reviewer of code. It has a call of its own, or a share of one that covers several. */
export interface Lens extends Role {
  /** What a joint reply calls it. */
  key: string;
  gate: GateName;
  checks: string;
}

export function lens({ opening, ...own }: Omit<Lens, "instructions"> & { opening: string }): Lens {
  return { ...own, instructions: `${opening}\n\n${own.checks}\n\n${REVIEW_RULES}` };
}
