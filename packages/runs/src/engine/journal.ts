import type { RunHome } from "./home.ts";
import { appendEvent } from "./log.ts";
import { withRunLock } from "./owner.ts";
import type { NewEvent, RunState, Stop } from "./schema.ts";
import { applyEvent } from "./state.ts";
import { writeState } from "./store.ts";

const SNAPSHOT_EVERY_MS = 50;

/** What a run's process writes: each event at once, and the state that readers watch a moment later. */
export class Journal {
  state: RunState;
  private readonly home: RunHome;
  private timer: NodeJS.Timeout | undefined;
  private isClosed = false;

  constructor(home: RunHome, state: RunState) {
    this.home = home;
    this.state = state;
  }

  add(event: NewEvent): void {
    if (!this.isClosed) this.update(applyEvent(this.state, appendEvent(this.home, this.state.id, event)));
  }

  update(change: Partial<RunState>): void {
    if (this.isClosed) return;
    this.state = { ...this.state, ...change };
    this.timer ??= setTimeout(() => this.snapshot(), SNAPSHOT_EVERY_MS);
  }

  /** After this another process may take the run up, so nothing more is written. */
  close(stop: Stop): void {
    withRunLock(this.home, this.state.id, () => {
      this.add({ type: "stopped", ...stop });
      this.isClosed = true;
      this.snapshot();
    });
  }

  private snapshot(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    writeState(this.home, this.state);
  }
}
