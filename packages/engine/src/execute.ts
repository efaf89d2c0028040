import type { Redactor } from "@whytrail/redact";
import { errorMessage } from "@whytrail/system";
import { endChildren } from "./children.ts";
import type { RunHome } from "./home.ts";
import { watchInterrupts } from "./interrupts.ts";
import { Journal } from "./journal.ts";
import { readEvents } from "./log.ts";
import { isCancelAsked } from "./owner.ts";
import { runRedactor } from "./redactor.ts";
import { type Past, pastOf } from "./replay.ts";
import { type OpenRun, openRun } from "./run.ts";
import type { Stop } from "./schema.ts";
import { foldEvents } from "./state.ts";
import { stopFor } from "./stops.ts";
import { readRun } from "./store.ts";
import type { RunKind } from "./types.ts";

export type KindLoader = (name: string) => Promise<RunKind>;

interface Job {
  home: RunHome;
  journal: Journal;
  past: Past;
  kind: RunKind;
  input: unknown;
  /** For errors, also while the config cannot be read. */
  redactor: Redactor;
}

/** Takes a run up, and works until it ends or has to wait. `outside` stops it as if its reason had been thrown. */
export async function executeRun(
  home: RunHome,
  id: string,
  loadKind: KindLoader,
  outside?: AbortSignal,
): Promise<void> {
  const events = readEvents(home, id);
  // By the log: whoever started this process may have died before it wrote the state.
  const state = foldEvents(events);
  if (state?.status !== "running") return;
  const journal = new Journal(home, state);
  journal.update({ progress: readRun(home, id).progress });
  const redactor = runRedactor({}, home.env);
  try {
    // An agent that outlived a crash would work on beside its successor.
    await endChildren(home, id);
    const kind = await loadKind(state.kind);
    const job = { home, journal, past: pastOf(events), kind, input: kind.input.parse(state.input), redactor };
    journal.close(await cleanUpAfter(job, await work(job, outside)));
  } catch (error) {
    journal.close(isCancelAsked(home, id) ? { status: "cancelled" } : stopFor(error, redactor));
  }
}

async function work(job: Job, outside: AbortSignal | undefined): Promise<Stop | undefined> {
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
    // Calls that run beside the one that was refused are being paid for, so their replies are kept.
    if (stopFor(error, job.redactor)?.status === "out-of-budget") await opened?.settled();
    stop = stopFor(signal.aborted ? signal.reason : error, job.redactor);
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
    return stop;
  } catch (error) {
    const problem = job.redactor.text(errorMessage(error));
    if (problem === stop.error) return stop;
    return { status: "failed", error: `${stop.error ?? "It was cancelled."} Cleaning up failed: ${problem}` };
  }
}
