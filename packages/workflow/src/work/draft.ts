import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Turn } from "@whytrail/engine";
import { tryDecodeText } from "@whytrail/system";
import type { AgentCopy } from "@whytrail/workspace";
import type { EditRequest } from "../gate.ts";
import { personalDeliverables } from "./authorship.ts";
import { isProtected } from "./protected.ts";
import type { WorkScope } from "./scope.ts";
import { turnIn } from "./turn.ts";

/** A writing turn, and what of its edits may go into the checkout. */
export interface DraftEdit<T> extends Allowed {
  turn: Turn<T>;
}

interface Allowed {
  tree: string;
  dropped: string[];
}

/** The copy is the turn's own and stays until its edits are stored, so that a kill after the reply loses nothing. */
export async function draftEdit<T>(
  scope: WorkScope,
  name: string,
  from: string,
  edit: EditRequest<T>,
): Promise<DraftEdit<T>> {
  for (let take = 1; ; take++) {
    const key = `${name}/take-${take}`;
    const copy = scope.copies.named(key);
    const turn = await turnIn(scope, key, edit, "write", copy, () => from);
    const left = (): Promise<Allowed> | Allowed | null => {
      if (!turn.ok) return { tree: from, dropped: [] };
      return copy.exists() ? allowedIn(scope, copy, from, edit) : null;
    };
    const allowed = await scope.run.step(`${key}/left`, left, { verbatim: true });
    copy.remove();
    // Otherwise the copy was deleted while the run had no process, and the work has to be done again.
    if (allowed) return { turn, ...allowed };
  }
}

async function allowedIn<T>(
  scope: WorkScope,
  copy: AgentCopy,
  from: string,
  { may }: EditRequest<T>,
): Promise<Allowed> {
  const { run, copies, phase, located } = scope;
  const { folder } = located;
  const first = await copy.capture();
  const kept: string[] = [];
  const dropped = [...first.refused];
  const personal = scope.mayRewrite ? [] : personalDeliverables(located, phase);
  let isRedacted = false;
  for (const { path, status, after } of await copies.store.changes(from, first.tree)) {
    const isDocument = path.startsWith(`${folder}/`) && status !== "deleted";
    const bytes = isDocument ? await copies.store.read(first.tree, path) : undefined;
    const text = bytes && tryDecodeText(bytes);
    const isOpaque = isDocument && (!after.mode.startsWith("100") || (bytes && text === undefined));
    const isBarred = personal.includes(path) || isProtected(path, { folder, phase, config: run.config });
    if (isOpaque || isBarred || !may(path)) {
      dropped.push(path);
      continue;
    }
    kept.push(path);
    if (text === undefined) continue;
    const fit = run.redactor.text(text.replaceAll(join(copy.dir, "/"), "").replaceAll(copy.dir, "."));
    if (fit === text) continue;
    writeFileSync(join(copy.dir, path), fit);
    isRedacted = true;
  }
  const { tree } = isRedacted ? await copy.capture() : first;
  // An agent chose these names, and they are only ever shown.
  return { tree: await copies.store.mix(from, tree, kept), dropped: run.redactor.value(dropped) };
}
