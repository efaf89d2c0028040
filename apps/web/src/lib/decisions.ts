import { splitRef } from "@whytrail/history";
import { findEntryDetail } from "./entries.ts";

export async function findDecision(root: string, ref: string) {
  const entry = (await findEntryDetail(root, splitRef(ref).id))?.entry;
  return { entry, decision: entry?.decisions.find(({ id }) => id.toLowerCase() === ref.toLowerCase()) };
}
