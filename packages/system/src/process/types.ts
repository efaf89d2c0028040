/** Enough to find a process and all that it started again, from another process, even after its id is reused. */
export interface ProcessHandle {
  pid: number;
  /** When it started, in whatever form the system tells. Empty where it does not. */
  started: string;
  /** A random value in its environment, which its descendants inherit. */
  marker?: string | undefined;
}

/** Told of each child, so that one left by a crash can be ended later. */
export interface ProcessWatcher {
  started(handle: ProcessHandle): void;
  ended(handle: ProcessHandle): void;
}

export interface ProcessRequest {
  /** The program and its arguments. No shell reads them. */
  argv: readonly string[];
  cwd: string;
  /** The whole environment. */
  env: NodeJS.ProcessEnv;
  /** Written to stdin, which is then closed. */
  input?: string | undefined;
  timeoutMs: number;
  /** The process is ended once stdout and stderr together pass this. */
  maxBytes: number;
  signal?: AbortSignal | undefined;
  watcher?: ProcessWatcher | undefined;
  /** Nothing is kept: the caller keeps what it needs. */
  onOutput(chunk: Buffer, stream: "stdout" | "stderr"): void;
}

export interface ProcessOutcome {
  ending: "exited" | "timeout" | "flooded" | "not-found";
  /** Null unless it exited by itself. */
  exitCode: number | null;
  signal: NodeJS.Signals | null;
}

/** A process that is running. A zombie has no row. */
export interface ProcessRow {
  pid: number;
  parent: number;
  group: number;
  started: string;
  /** Empty when it may not be read. Undefined when it is worth asking again in a moment. */
  environment(): string | undefined;
}

export interface ProcessTable {
  one(pid: number): ProcessRow | undefined;
  /** It may leave out the processes that are older than `since`, which is a row's `started`. */
  all(since: string): ProcessRow[];
}
