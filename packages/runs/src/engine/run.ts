import { replaceFile } from "@whytrail/history";
import { artifactPath } from "./artifacts.ts";
import { spentBudget } from "./budget.ts";
import { callAgent } from "./call.ts";
import { childWatcher } from "./children.ts";
import type { RunHome } from "./home.ts";
import type { Journal } from "./journal.ts";
import type { Past } from "./replay.ts";
import type { RunUsage } from "./schema.ts";
import { loadSetting } from "./setting.ts";
import { RunStopped } from "./stops.ts";
import type { Run } from "./types.ts";
import { asOnlyWriter } from "./writer.ts";

export interface OpenRun {
  run: Run;
  /** Resolves when no step is under way. */
  settled(): Promise<unknown>;
}

export function openRun(home: RunHome, journal: Journal, past: Past, signal: AbortSignal): OpenRun {
  const { id } = journal.state;
  const setting = loadSetting(home);
  const { redactor } = setting;
  const underWay = new Set<Promise<unknown>>();
  const seen = new Set<string>();

  async function once<T>(name: string, work: () => Promise<{ value: T; usage?: RunUsage }>): Promise<T> {
    // The second would silently get the first one's value.
    if (seen.has(name)) throw new Error(`Two steps are named ${name}.`);
    seen.add(name);
    const stored = past.steps.get(name);
    if (stored) return stored.value as T;
    signal.throwIfAborted();
    const working = work();
    underWay.add(working);
    const done = await working.finally(() => underWay.delete(working));
    journal.add({ type: "step", name, ...done });
    // As a later process will read it.
    const { value }: { value: T } = JSON.parse(JSON.stringify(done));
    past.steps.set(name, { value });
    return value;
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
    step: (name, work) => once(name, async () => ({ value: redactor.value(await work()) })),
    recall: (name) => past.steps.get(name),
    call: (name, call) =>
      once(name, async () => {
        const error = spentBudget(journal.state);
        if (error) throw new RunStopped({ status: "out-of-budget", error });
        const value = await callAgent(run, journal, name, call);
        return { value, usage: value.usage };
      }),
    ask(question) {
      const answer = past.answers.get(question.id);
      if (answer) return answer;
      throw new RunStopped({ status: "waiting", question: { ...redactor.value(question), id: question.id } });
    },
    say(line) {
      const text = redactor.text(line);
      const times = past.said.get(text) ?? 0;
      if (times > 0) past.said.set(text, times - 1);
      else journal.add({ type: "said", text });
    },
    show: (progress) => journal.update({ progress: redactor.value(progress) }),
    writeArtifact(name, text) {
      const path = artifactPath(home, id, name);
      replaceFile(path, redactor.text(text));
      return path;
    },
    writing: (checkout, work) => asOnlyWriter(home, id, checkout, work),
  };
  return { run, settled: () => Promise.allSettled(underWay) };
}
