import { isDeepStrictEqual } from "node:util";
import type { Redactor } from "@whytrail/redact";
import { errorMessage } from "@whytrail/system";
import { runRedactor } from "../redactor.ts";
import { endChildren } from "../storage/children.ts";
import type { RunHome } from "../storage/home.ts";
import { readEvents } from "../storage/log.ts";
import { isCancelAsked } from "../storage/owner.ts";
import type { RunEvent, Stop } from "../storage/schema.ts";
import { foldEvents } from "../storage/state.ts";
import { readRun } from "../storage/store.ts";
import type { RunKind } from "../types.ts";
import { watchInterrupts } from "./interrupts.ts";
import { RunJournal } from "./journal.ts";
import { type OpenRun, openRun } from "./open-run.ts";
import { collectEarlierWork, type EarlierWork } from "./replay.ts";
import { errorToStop } from "./stops.ts";

export type KindLoader = (name: string) => Promise<RunKind>;

interface Job {
  home: RunHome;
  journal: RunJournal;
  past: EarlierWork;
  kind: RunKind;
  input: unknown;
  /** Redacts errors. It knows only the environment until the config has been read. */
  redactor: Redactor;
}

/**
 * Replays a run's log, and works on until it ends or has to wait. `outside` stops it as if its reason had been thrown.
 */
export async function executeRun(
  home: RunHome,
  id: string,
  loadKind: KindLoader,
  outside?: AbortSignal,
): Promise<void> {
  const events = readEvents(home, id);
  // The state comes from the log, since whoever started this process may have died before writing state.json.
  const state = foldEvents(events);
  if (state?.status !== "running") return;
  const journal = new RunJournal(home, state);
  journal.update({ progress: readRun(home, id).progress });
  const redactor = runRedactor({}, home.env);
  try {
    // An agent that outlived a crash would work on beside its successor.
    await endChildren(home, id);
    const kind = await loadKind(state.kind);
    const job = {
      home,
      journal,
      past: collectEarlierWork(events),
      kind,
      input: kind.input.parse(state.input),
      redactor,
    };
    const stop = await cleanUpAfter(job, await executeKind(job, outside));
    if (stop?.status === "finished" && wasRecorded(kind, events, stop.result))
      journal.add({ type: "recorded" });
    journal.close(stop);
  } catch (error) {
    journal.close(isCancelAsked(home, id) ? { status: "cancelled" } : errorToStop(error, redactor));
  }
}

async function executeKind(job: Job, outside: AbortSignal | undefined): Promise<Stop | undefined> {
  const { home, journal, kind } = job;
  const { signal, end } = watchInterrupts(home, journal, outside);
  let opened: OpenRun | undefined;
  let stop: Stop | undefined;
  try {
    opened = openRun(job, signal);
    job.redactor = opened.run.redactor;
    signal.throwIfAborted();
    const result = await kind.execute(opened.run, job.input);
    opened.throwIfCutShort();
    stop = { status: "finished", result: opened.redact(result) };
  } catch (error) {
    // Parallel calls that began within the budget are being paid for, so their replies are awaited and kept.
    if (errorToStop(error, job.redactor)?.status === "out-of-budget") await opened?.settled();
    stop = errorToStop(signal.aborted ? signal.reason : error, job.redactor);
  }
  end(stop);
  await opened?.settled();
  if (journal.holdsRun()) await endChildren(home, journal.state.id);
  return stop;
}

async function cleanUpAfter(job: Job, stop: Stop | undefined): Promise<Stop | undefined> {
  const { kind, journal } = job;
  if (!stop || stop.status === "finished" || stop.status === "waiting" || !journal.holdsRun()) return stop;
  try {
    await kind.cleanUp?.(openRun(job, new AbortController().signal).run, job.input);
    if (stop.status !== "cancelled" || !kind.afterCancel) return stop;
    const { run, redact } = openRun(job, new AbortController().signal);
    const result = await kind.afterCancel(run, job.input);
    return result === undefined ? stop : { status: "finished", result: redact(result), cut_short: true };
  } catch (error) {
    const problem = job.redactor.text(errorMessage(error));
    if (problem === stop.error) return stop;
    return { status: "failed", error: `${stop.error ?? "It was cancelled."} Cleaning up failed: ${problem}` };
  }
}

/** Whether a continued run has ended in the very notes that were recorded before, which must not be added twice. */
function wasRecorded(kind: RunKind, events: readonly RunEvent[], result: unknown): boolean {
  const continuedAt = events.findLastIndex(({ type }) => type === "message");
  const before = continuedAt < 0 ? undefined : foldEvents(events.slice(0, continuedAt));
  const [earlier, now] = [before?.result, result].map((one) => kind.result.safeParse(one));
  if (!before?.recorded_at || !earlier?.success || !now?.success) return false;
  return isDeepStrictEqual(kind.notes(earlier.data), kind.notes(now.data));
}
