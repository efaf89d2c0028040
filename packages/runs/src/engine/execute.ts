import { errorMessage } from "@whytrail/git";
import { createRedactor, type Redactor } from "@whytrail/redact";
import { endChildren } from "./children.ts";
import type { RunHome } from "./home.ts";
import { watchInterrupts } from "./interrupts.ts";
import { Journal } from "./journal.ts";
import { readEvents } from "./log.ts";
import { pastOf } from "./replay.ts";
import { type OpenRun, openRun } from "./run.ts";
import type { Stop } from "./schema.ts";
import { RunStopped } from "./stops.ts";
import { readRun } from "./store.ts";
import type { RunKind } from "./types.ts";

export type KindLoader = (name: string) => Promise<RunKind>;

/** Takes a run up, and works until it ends or has to wait. However that comes about, the log says so. */
export async function executeRun(home: RunHome, id: string, loadKind: KindLoader): Promise<void> {
  const journal = new Journal(home, readRun(home, id));
  const failure = (error: unknown): Stop => stopFor(error, createRedactor());
  journal.close(await work(home, journal, loadKind).catch(failure));
}

async function work(home: RunHome, journal: Journal, loadKind: KindLoader): Promise<Stop> {
  const { id } = journal.state;
  // An agent that outlived a crash would work on beside its successor.
  await endChildren(home, id);
  const kind = await loadKind(journal.state.kind);
  const input = kind.input.parse(journal.state.input);
  const past = pastOf(readEvents(home, id));
  const interrupts = watchInterrupts(home, journal.state);
  let opened: OpenRun | undefined;
  let stop: Stop;
  try {
    opened = openRun(home, journal, past, interrupts.signal);
    interrupts.signal.throwIfAborted();
    stop = { status: "finished", result: opened.run.redactor.value(await kind.execute(opened.run, input)) };
  } catch (error) {
    const cause: unknown = interrupts.signal.aborted ? interrupts.signal.reason : error;
    stop = stopFor(cause, opened?.run.redactor ?? createRedactor());
  }
  interrupts.end(stop);
  await opened?.settled();
  await endChildren(home, id);
  if (!opened || !kind.cleanUp || stop.status === "finished" || stop.status === "waiting") return stop;
  try {
    await kind.cleanUp(openRun(home, journal, past, new AbortController().signal).run, input);
    return stop;
  } catch (error) {
    const problem = opened.run.redactor.text(errorMessage(error));
    return { status: "failed", error: `${stop.error ?? "It was cancelled."} Cleaning up failed: ${problem}` };
  }
}

function stopFor(error: unknown, redactor: Redactor): Stop {
  return error instanceof RunStopped
    ? error.stop
    : { status: "failed", error: redactor.text(errorMessage(error)) };
}
