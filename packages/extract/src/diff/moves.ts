import { isSample } from "./classify-file.ts";
import { type DiffItem, diffDecision } from "./diff-decision.ts";
import type { Extractor } from "./extractor.ts";

/** The two folders between which a file moved, leaving out the end that both paths share. */
function describeFolderMove(from: string, to: string): string | undefined {
  const [left, right] = [from.split("/"), to.split("/")];
  if (left.at(-1) !== right.at(-1)) return undefined;
  while (left.length > 0 && left.at(-1) === right.at(-1)) {
    left.pop();
    right.pop();
  }
  return `${left.join("/") || "."}/ to ${right.join("/") || "."}/`;
}

/** Source files that were moved or renamed. Those that went the same way are named together. */
export const movedModules: Extractor = {
  extract({ files }) {
    const groups = new Map<string, DiffItem[]>();
    for (const file of files) {
      const { oldPath, path } = file;
      if (!oldPath || !file.language || isSample(file)) continue;
      const label = `${oldPath} to ${path}`;
      const way = describeFolderMove(oldPath, path) ?? label;
      if (!groups.has(way)) groups.set(way, []);
      groups.get(way)?.push({ label, paths: [path, oldPath] });
    }
    const items = [...groups].flatMap(([way, moves]) =>
      moves.length === 1
        ? moves
        : { label: `${moves.length} files from ${way}`, paths: moves.flatMap(({ paths }) => paths) },
    );
    return { decisions: diffDecision("Move", items) };
  },
};
