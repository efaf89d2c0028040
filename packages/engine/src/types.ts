import type { Access, FailureCause, Roster } from "@whytrail/agents";
import type { NoteInput } from "@whytrail/capture";
import type { Repo } from "@whytrail/git";
import type { ProjectConfig } from "@whytrail/history";
import type { Redacted, Redactor } from "@whytrail/redact";
import type { ProcessWatcher } from "@whytrail/system";
import type * as z from "zod/mini";
import type { FoundJson } from "./reply/find-json.ts";
import type { RunHome } from "./storage/home.ts";
import type { Recorded } from "./storage/recorded.ts";
import type { Budget, Question, RunAnswer, RunUsage } from "./storage/schema.ts";

/**
 * A kind of run. `execute` is called from the top each time that a process starts or resumes the run, and finished
 * steps give their stored values back. So all that it learns from outside, and each effect, belongs in a step.
 */
export interface RunKind<Input = unknown, Result = unknown> {
  name: string;
  input: z.ZodMiniType<Input>;
  result: z.ZodMiniType<Result>;
  budget: Budget;
  /**
   * Fields of the input, of steps' values and of the result that are stored unredacted, such as paths that a project's
   * `redact.deny` would break. Never a field that holds text from a file, a command or a person.
   */
  verbatim?: readonly string[];
  title(input: Input): string;
  /** Throws to refuse before anything is stored. */
  check?(home: RunHome, input: Input): Promise<void> | void;
  execute(run: Run, input: Input): Promise<Result>;
  /** Undoes what a run that was cancelled, failed or ran out of budget left half done. It may be called twice. */
  cleanUp?(run: Run, input: Input): Promise<void>;
  /** The result that a cancel leaves, if the run had one before it was continued. It may call no agent. */
  afterCancel?(run: Run, input: Input): Promise<Result | undefined>;
  /** The result for people, as Markdown. What was `recorded` takes the place of the agents' draft of it. */
  render(result: Result, recorded?: Recorded): string;
  /** The file of the run that holds its decisions. It was stored before they were recorded, so it is rendered anew. */
  document?(result: Result, recorded: Recorded): { name: string | null; text: string };
  /** What recording the result archives. */
  notes(result: Result): NoteInput[];
}

export interface Run {
  id: string;
  /** The work tree's root, or outside git the folder that the run was started in. */
  cwd: string;
  repo: Repo | undefined;
  home: RunHome;
  config: ProjectConfig;
  roster: Roster;
  redactor: Redactor;
  /** Aborts on cancel, and when the time is spent. */
  signal: AbortSignal;
  /** Give it to each `runProcess`, so that a crash leaves nothing running. */
  watcher: ProcessWatcher;
  /** What `continueRun` has sent, oldest first. */
  messages: readonly unknown[];
  /**
   * Does `work` once. Its value must survive JSON, and comes back redacted, unless it is
   * `verbatim`, which is for names, ids and paths alone. A step that throws is not stored.
   */
  step<T>(name: string, work: () => Promise<T> | T, options?: { verbatim: boolean }): Promise<T>;
  /** What a finished step gave. */
  recall(name: string): { value: unknown } | undefined;
  /** One call of one agent, as a step. Most callers want `takeTurn`. */
  call(name: string, call: AgentCall): Promise<CallOutcome>;
  /** The stored answer. Without one it throws, and the run waits with no process. Not for parallel branches. */
  ask(question: Question): RunAnswer;
  /** A line of progress for people. Lines are not repeated when the run is resumed. */
  say(text: string): void;
  /** Replaces `progress` in the run's state. */
  show(progress: unknown): void;
  /** Redacts and stores a file, and gives its path. */
  writeArtifact(name: string, text: string): string;
  /** Does `work` as the only run that writes to a checkout, or throws. */
  writing<T>(checkout: string, work: () => Promise<T>): Promise<T>;
}

export interface AgentCall {
  agent: string;
  step: string;
  prompt: Redacted<string>;
  access: Access;
  cwd?: string | undefined;
  schema?: Record<string, unknown> | undefined;
  resume?: string | undefined;
  /** Why the earlier tries failed, to show meanwhile. */
  failures?: string[] | undefined;
  /** How long to wait first. The failures show during that time too. */
  waitMs?: number | undefined;
  /** With `resume`: the prompt that a fresh conversation would get, from which a reply may quote. */
  earlier?: (() => Promise<string> | string) | undefined;
}

/** Redacted. */
export interface Reply extends FoundJson {
  text: string;
  /**
   * For each JSON object of the reply, why its `examined` does not show that the work was read. Judged at the call,
   * since files change.
   */
  unexamined?: (string | null)[];
}

export type CallOutcome = { agent: string; usage: RunUsage; duration_ms: number } & (
  | { ok: true; reply: Reply; conversation?: string | undefined }
  | { ok: false; failure: FailureCause; reason: string; retry_after_ms?: number | undefined }
);
