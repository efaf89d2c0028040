import type { RunState } from "../storage/schema.ts";
import type { KindLoader } from "../worker/execute.ts";

/** A finished run's result as Markdown. Undefined for any other run. */
export async function renderRun(state: RunState, load: KindLoader): Promise<string | undefined> {
  if (state.status !== "finished") return undefined;
  const kind = await load(state.kind);
  return kind.render(kind.result.parse(state.result));
}
