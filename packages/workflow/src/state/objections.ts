import { oneLine } from "@whytrail/system/wording";
import type { GateFinding, GateResult } from "../schema.ts";
import { GATES, type GateName } from "./gate-table.ts";

export const BY_AUTHENTICITY = "authenticity";
const MAX_SENT_BACK = 20;
const LONGEST_LINE = 300;

/** The must-fix findings of models that keep a gate from passing. Asking again until they are gone would prove nothing. */
export function objectionsIn(gate: GateName, result: GateResult | undefined): GateFinding[] {
  if (!result || result.status === "passed") return [];
  return result.findings.filter(
    ({ severity, by }) => severity === "must-fix" && (GATES[gate].needsModel || by.includes(BY_AUTHENTICITY)),
  );
}

/** A result replaces the one before, so what models had objected to on the way is carried along, for the retrospect. */
export function sentBackBy(
  gate: GateName,
  previous: GateResult | undefined,
  mended: readonly GateFinding[],
): string[] | undefined {
  const lines = [...objectionsIn(gate, previous), ...mended].map(({ file, text }) =>
    oneLine(file ? `${file}: ${text}` : text, LONGEST_LINE),
  );
  const all = [...new Set([...(previous?.sent_back ?? []), ...lines])];
  return all.length > 0 ? all.slice(-MAX_SENT_BACK) : undefined;
}
