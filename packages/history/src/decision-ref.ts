import { createHash } from "node:crypto";
import type { ContextEntry, Decision } from "./schema.ts";

/** Made of the title, since an amend or a squash changes a decision's place in its entry. */
export const decisionKey = ({ title, ref_key }: Pick<Decision, "title" | "ref_key">): string =>
  ref_key ?? createHash("sha256").update(title.trim().toLowerCase()).digest("hex").slice(0, 4);

/** Names one decision of an entry. */
export const decisionRef = (entryId: string, decision: Pick<Decision, "title" | "ref_key">): string =>
  `${entryId}.${decisionKey(decision)}`;

/** For a stored entry that was redacted again, as after a word is denied: the refs to its decisions go on naming them. */
export function keepRefs<Entry extends ContextEntry>(redacted: Entry, stored: ContextEntry): Entry {
  const decisions = redacted.decisions.map((one, at) => {
    const before = stored.decisions[at];
    return !before || before.title === one.title ? one : { ...one, ref_key: decisionKey(before) };
  });
  return { ...redacted, decisions };
}

/** Splits a reference to an entry, or to one of its decisions. */
export function splitRef(ref: string): { id: string; key: string | undefined } {
  const [, id, key] = /^(.+)\.([0-9a-f]{4})$/i.exec(ref.trim()) ?? [];
  return { id: id ?? ref.trim(), key: key?.toLowerCase() };
}

/** Ids of one day start alike, so it is the end of an id that tells entries apart. */
export const shortId = (id: string): string => (id.length > 12 ? id.slice(-8) : id);

/** A decision's ref as people type it. An entry's id is shortened as usual. */
export function shortRef(ref: string): string {
  const { id, key } = splitRef(ref);
  return shortId(id) + (key ? `.${key}` : "");
}

type Superseding = Pick<ContextEntry, "supersedes" | "supersedes_decisions">;

/** The fields of an entry that replaces these decisions. `supersedes` holds only entries' ids, as its readers expect. */
export function superseding(refs: string[]): Superseding {
  const ids = new Set(refs.map((ref) => splitRef(ref).id));
  return refs.length > 0 ? { supersedes: [...ids], supersedes_decisions: refs } : {};
}

/** All that an entry supersedes, each as narrowly as it was named. */
export function supersededRefs({ supersedes = [], supersedes_decisions: refs = [] }: Superseding): string[] {
  return [...refs, ...supersedes.filter((id) => !refs.some((ref) => splitRef(ref).id === id))];
}
