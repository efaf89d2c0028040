import type { Budget } from "@whytrail/engine";
import { BadArguments } from "@whytrail/system";
import { formText } from "../server-action.ts";

/** What `BudgetFields` holds. An empty field leaves the run's own limit. */
export function formBudget(form: FormData): Budget {
  const limits = ["minutes", "tokens", "cost_usd"].flatMap((name) => {
    const text = formText(form, name);
    if (!text) return [];
    const limit = Number(text);
    if (!Number.isFinite(limit) || limit <= 0) throw new BadArguments("A limit must be a number above 0.");
    return [[name, limit]];
  });
  return Object.fromEntries(limits);
}
