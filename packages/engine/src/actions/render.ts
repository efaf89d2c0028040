import { readArtifact } from "../storage/artifacts.ts";
import type { RunHome } from "../storage/home.ts";
import { readRecorded } from "../storage/recorded.ts";
import type { RunState } from "../storage/schema.ts";
import { readRun } from "../storage/store.ts";
import type { KindLoader } from "../worker/execute.ts";

/** A finished run's result as Markdown. Undefined for any other run. */
export async function renderRun(
  home: RunHome,
  state: RunState,
  load: KindLoader,
): Promise<string | undefined> {
  if (state.status !== "finished") return undefined;
  const kind = await load(state.kind);
  return kind.render(kind.result.parse(state.result), readRecorded(home, state.id));
}

/** One of a run's files, with its decisions as they were recorded. */
export async function readRunFile(
  home: RunHome,
  id: string,
  name: string,
  load: KindLoader,
): Promise<string | undefined> {
  const recorded = readRecorded(home, id);
  const state = recorded && readRun(home, id);
  if (recorded && state?.status === "finished") {
    const kind = await load(state.kind);
    const document = kind.document?.(kind.result.parse(state.result), recorded);
    if (document?.name === name) return document.text;
  }
  return readArtifact(home, id, name);
}
