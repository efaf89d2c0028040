import { AsyncLocalStorage } from "node:async_hooks";
import { replaceFile } from "@whytrail/system";
import { whyOverBudget } from "../budget.ts";
import { loadRunConfig } from "../run-config.ts";
import { artifactPath } from "../storage/artifacts.ts";
import { childWatcher } from "../storage/children.ts";
import type { RunHome } from "../storage/home.ts";
import type { RunUsage } from "../storage/schema.ts";
import { createWriterLock } from "../storage/writer-lock.ts";
import { callAgent } from "../turns/call-once.ts";
import type { Run, RunKind } from "../types.ts";
import type { RunJournal } from "./journal.ts";
import { type EarlierWork, lineKey } from "./replay.ts";
import { RunStopped } from "./stops.ts";

export interface OpenRun {
  run: Run;
  /** A value as it may be stored. */
  redact<T>(value: T): T;
  /** Resolves when no step is under way. */
  settled(): Promise<unknown>;
  /** Throws if the kind caught a stop or an unanswered question and went on, since its result would be incomplete. */
  throwIfCutShort(): void;
}

type Work<T> = () => Promise<{ value: T; usage?: RunUsage }>;

const currentStep = new AsyncLocalStorage<string>();

export function openRun(
  { home, journal, past, kind }: { home: RunHome; journal: RunJournal; past: EarlierWork; kind: RunKind },
  signal: AbortSignal,
): OpenRun {
  const { id } = journal.state;
  const setting = loadRunConfig(home);
  const { redactor } = setting;
  const verbatim = new Set(kind.verbatim);
  const redact = <T>(value: T): T => redactor.value(value, verbatim);
  const underWay = new Set<Promise<unknown>>();
  const seen = new Set<string>();
  let cutShort: unknown;

  async function store<T>(name: string, work: Work<T>): Promise<T> {
    try {
      signal.throwIfAborted();
      const done = await currentStep.run(name, work);
      // Through JSON, so that this process gets the same value as one that replays the log.
      const { value }: { value: T } = JSON.parse(JSON.stringify(done));
      journal.add({ type: "step", name, ...done });
      past.steps.set(name, { value });
      return value;
    } catch (error) {
      if (signal.aborted || error instanceof RunStopped) cutShort ??= error;
      throw error;
    }
  }

  async function once<T>(name: string, work: Work<T>): Promise<T> {
    // The second would silently get the first one's value.
    if (seen.has(name)) throw new Error(`Two steps are named ${name}.`);
    seen.add(name);
    const stored = past.steps.get(name);
    if (stored) return stored.value as T;
    const storing = store(name, work);
    underWay.add(storing);
    return storing.finally(() => underWay.delete(storing));
  }

  const run: Run = {
    ...setting,
    id,
    home,
    cwd: home.cwd,
    repo: home.repo,
    signal,
    watcher: childWatcher(home, id),
    messages: past.messages,
    step: (name, work, options) =>
      once(name, async () => ({ value: options?.verbatim ? await work() : redact(await work()) })),
    recall: (name) => past.steps.get(name),
    call: (name, call) =>
      once(name, async () => {
        const error = whyOverBudget(journal.state);
        if (error) throw new RunStopped({ status: "out-of-budget", error });
        const value = await callAgent(run, journal, name, call);
        return { value, usage: value.usage };
      }),
    ask(question) {
      const answer = past.answers.get(question.id);
      if (answer) return answer;
      const redacted = redactor.value(question, new Set(["id", "value"]));
      cutShort ??= new RunStopped({ status: "waiting", question: redacted });
      throw cutShort;
    },
    say(text) {
      const line = { text: redactor.text(text), within: currentStep.getStore() };
      const times = past.said.get(lineKey(line)) ?? 0;
      if (times > 0) past.said.set(lineKey(line), times - 1);
      else journal.add({ type: "said", ...line });
    },
    show: (progress) => journal.update({ progress: redact(progress) }),
    writeArtifact(name, text) {
      const path = artifactPath(home, id, name);
      replaceFile(path, redactor.text(text));
      return path;
    },
    writing: createWriterLock(home, id),
  };
  return {
    run,
    redact,
    settled: () => Promise.allSettled(underWay),
    throwIfCutShort() {
      if (cutShort) throw cutShort;
    },
  };
}
