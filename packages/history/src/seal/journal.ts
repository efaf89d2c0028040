import { consumeNotes } from "../notes/index.ts";
import { isFileName } from "../store/layout.ts";
import { LONG_AGO, leftoverFolder } from "../store/leftovers.ts";
import { type Pending, pendingFolder } from "../store/pending.ts";
import { redactLine } from "../store/record.ts";
import type { SealContext } from "./context.ts";
import type { Plan } from "./plan.ts";
import { markCarried } from "./rescue.ts";
import type { Waiting } from "./waiting.ts";

/** A seal's writes to the git directory, in an order that lets it die between any two and lose nothing. */
export class Journal {
  readonly #context: SealContext;
  readonly #plan: Plan;
  readonly #waiting: Waiting;
  readonly #record: Pending;

  constructor(context: SealContext, commit: string, plan: Plan, waiting: Waiting) {
    this.#context = context;
    this.#plan = plan;
    this.#waiting = waiting;
    const name = `${context.now.getTime()}-${commit.slice(0, 12)}`;
    this.#record = { name, commit, lines: [], notes: plan.notes.map((note) => note.id) };
  }

  get isOwing(): boolean {
    return this.#record.lines.length > 0;
  }

  /** Stores the entry as pending, and only then clears the places that it was made from. */
  async open({
    keepsRestored,
    sealedAs,
  }: {
    keepsRestored: boolean;
    sealedAs: string | undefined;
  }): Promise<void> {
    const { repo, redactor } = this.#context;
    const { owed, restored, notes, inheritedIds } = this.#plan;
    this.#record.lines = [...(keepsRestored ? restored : []), ...owed].map((line) =>
      redactLine(line, redactor),
    );
    if (sealedAs) this.#record.sealedAs = sealedAs;
    if (this.isOwing) pendingFolder.save(repo, this.#record);
    this.#saveLeftovers(false);
    await consumeNotes(repo, notes);
    for (const id of inheritedIds.filter(isFileName)) leftoverFolder.remove(repo, id);
    for (const { name } of this.#waiting.replaced) pendingFolder.remove(repo, name);
  }

  /** Call before HEAD moves to `sealedAs`. */
  sealing(sealedAs: string): void {
    this.#saveLeftovers(true);
    if (!this.isOwing || this.#record.sealedAs === sealedAs) return;
    pendingFolder.save(this.#context.repo, { ...this.#record, sealedAs });
  }

  close(carrier: string | undefined): void {
    if (carrier) markCarried(this.#context.repo, this.#waiting.behind, carrier);
    pendingFolder.remove(this.#context.repo, this.#record.name);
  }

  #saveLeftovers(inCommit: boolean): void {
    const { repo, redactor, now } = this.#context;
    for (const [at, leftover] of this.#plan.leftovers.entries()) {
      if (leftover.inCommit !== inCommit) continue;
      leftoverFolder.save(repo, {
        name: isFileName(leftover.id) ? leftover.id : `${this.#record.name}-${at}`,
        leftAt: leftover.isDiscarded ? LONG_AGO : now.toISOString(),
        lines: leftover.lines.map((line) => redactLine(line, redactor)),
      });
    }
  }
}
