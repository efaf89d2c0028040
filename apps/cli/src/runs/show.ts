import {
  listArtifacts,
  listRuns,
  type RunHome,
  type RunState,
  readEvents,
  readRecorded,
  readRunFile,
  renderRun,
  replyFromEvent,
} from "@whytrail/engine";
import { loadKind } from "@whytrail/run-kinds";
import { UserError } from "@whytrail/system";
import { print, printable, printJson, tell } from "../output.ts";
import { listLines, replyText, runHeading, runSummary } from "./describe.ts";
import { describeNextStep } from "./next-step.ts";
import { activityLine } from "./spinners.ts";

export function printRunList(home: RunHome, options: { kind?: string; limit: number; json?: boolean }): void {
  const { kind, limit } = options;
  const { runs, damaged, total } = listRuns(home, kind ? [kind] : undefined, { limit });
  if (options.json) printJson({ runs: runs.map(runSummary), damaged, total });
  else for (const line of listLines(runs)) print(line);
  for (const { problem } of damaged) tell(problem);
  if (options.json) return;
  if (total === 0)
    tell(
      kind
        ? `There is no ${kind} run here.`
        : 'There are no runs here. `whytrail debate "<question>"` starts one.',
    );
  if (total > limit) tell(`These are the newest ${limit} of ${total}. --limit shows more.`);
}

export async function printRun(
  home: RunHome,
  state: RunState,
  options: { json?: boolean; verbose?: boolean },
): Promise<void> {
  const artifacts = listArtifacts(home, state.id);
  const events = readEvents(home, state.id);
  const replies = options.verbose ? events.flatMap((event) => replyFromEvent(event) ?? []) : undefined;
  if (options.json) {
    const { input, result = null, progress = null, active } = state;
    const as_recorded = readRecorded(home, state.id);
    printJson({ ...runSummary(state), input, progress, active, result, as_recorded, artifacts, replies });
    return;
  }
  const result = await renderRun(home, state, loadKind);
  const said = result ? [] : events.flatMap((event) => (event.type === "said" ? event.text : []));
  const sections = [
    ...(replies ?? []).map(replyText),
    [...said, ...state.active.map((call) => activityLine(call, Date.now()))].join("\n"),
    result?.trimEnd() ?? describeNextStep(state),
    artifacts.length > 0 && `Files, which --file prints: ${artifacts.join(", ")}`,
  ];
  print(`${runHeading(state)}\n\n${printable(sections.filter(Boolean).join("\n\n"))}`);
}

export async function printArtifact(home: RunHome, id: string, name: string): Promise<void> {
  const text = await readRunFile(home, id, name, loadKind);
  if (text === undefined) {
    throw new UserError(
      `Run ${id} has no file ${name}. It has: ${listArtifacts(home, id).join(", ") || "none"}.`,
    );
  }
  print(printable(text).trimEnd());
}
