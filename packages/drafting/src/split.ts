import { type StagedChange, topFolder } from "./changes.ts";

export interface Split {
  reasons: string[];
  /** Every file is in one. A large change of one kind, in one folder, may be a single group. */
  groups: { name: string; files: string[] }[];
}

const MAX_LINES = 300;

/** Advice only: why these changes may be several commits, and which. */
export function suggestSplit(changes: readonly StagedChange[]): Split | undefined {
  const source = changes.filter(({ kind }) => kind === "source");
  const lines = changes.reduce((sum, change) => sum + change.lines, 0);
  const folders = new Set(source.map(topFolder).filter(Boolean)).size;
  const mixesKinds = source.length > 0 && changes.some(({ kind }) => kind === "docs" || kind === "test");
  const mixesStatus = ["added", "deleted"].every((wanted) => changes.some(({ status }) => status === wanted));
  const reasons = [
    lines > MAX_LINES && `over ${MAX_LINES} lines change`,
    folders > 1 && `source changes in ${folders} top-level folders`,
    mixesKinds && "source is mixed with docs or tests",
    mixesStatus && "some files are added and others deleted",
  ].filter((reason) => typeof reason === "string");
  if (reasons.length === 0) return undefined;
  const groups = new Map<string, string[]>();
  for (const change of changes) {
    const folder = change.kind === "source" && folders > 1 ? topFolder(change) : "";
    const name = mixesStatus && change.status === "deleted" ? "deletions" : folder || change.kind;
    if (!groups.has(name)) groups.set(name, []);
    groups.get(name)?.push(change.path);
  }
  return { reasons, groups: [...groups].map(([name, files]) => ({ name, files })) };
}
