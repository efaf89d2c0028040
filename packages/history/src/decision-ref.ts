import { createHash } from "node:crypto";
import type { Decision } from "./schema.ts";

/** Made of the title, since an amend or a squash changes a decision's place in its entry. */
export const decisionKey = ({ title }: Pick<Decision, "title">): string =>
  createHash("sha256").update(title.trim().toLowerCase()).digest("hex").slice(0, 4);

/** Names one decision of an entry. */
export const decisionRef = (entryId: string, decision: Pick<Decision, "title">): string =>
  `${entryId}.${decisionKey(decision)}`;

/** Splits a reference to an entry, or to one of its decisions. */
export function splitRef(ref: string): { id: string; key: string | undefined } {
  const [, id, key] = /^(.+)\.([0-9a-f]{4})$/i.exec(ref.trim()) ?? [];
  return { id: id ?? ref.trim(), key: key?.toLowerCase() };
}
