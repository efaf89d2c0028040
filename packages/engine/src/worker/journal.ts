import { existsSync } from "node:fs";
import { processHandleFor } from "@whytrail/system";
import type { RunHome } from "../storage/home.ts";
import { appendEvent, eventLogPath } from "../storage/log.ts";
import { readOwner, withRunLock, writeOwner } from "../storage/owner.ts";
import type { NewEvent, RunState, Stop } from "../storage/schema.ts";
import { applyEvent } from "../storage/state.ts";
import { writeRunState } from "../storage/store.ts";

const SNAPSHOT_EVERY_MS = 50;

/** What a run's process writes: each event at once, and the state that readers watch a moment later. */
export class RunJournal {
  state: RunState;
  private readonly home: RunHome;
  private timer: NodeJS.Timeout | undefined;
  private isClosed = false;

  constructor(home: RunHome, state: RunState) {
    this.home = home;
    this.state = state;
  }

  /** False once the run has been deleted, or handed to another process. Nothing is written then. */
  holdsRun(): boolean {
    const { id } = this.state;
    if (this.isClosed || !existsSync(eventLogPath(this.home, id))) return false;
    const owner = readOwner(this.home, id);
    // Without that file the run would look interrupted, and be started a second time.
    if (!owner) writeOwner(this.home, id, processHandleFor(process.pid));
    return !owner || owner.pid === process.pid;
  }

  add(event: NewEvent): void {
    if (this.holdsRun()) this.update(applyEvent(this.state, appendEvent(this.home, this.state.id, event)));
  }

  update(change: Partial<RunState>): void {
    if (this.isClosed) return;
    this.state = { ...this.state, ...change };
    this.timer ??= setTimeout(() => this.snapshot(), SNAPSHOT_EVERY_MS);
  }

  /** After this another process may resume the run. Without a `stop`, the run is left interrupted. */
  close(stop: Stop | undefined): void {
    if (this.holdsRun()) {
      withRunLock(this.home, this.state.id, () => {
        if (stop) this.add({ type: "stopped", ...stop });
        this.snapshot();
      });
    }
    clearTimeout(this.timer);
    this.isClosed = true;
  }

  private snapshot(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (this.holdsRun()) writeRunState(this.home, this.state);
  }
}
