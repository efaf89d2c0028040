import { FILE_MODE } from "@whytrail/git";
import {
  type Corrections,
  FORGOTTEN_DIR,
  filterRecords,
  type HistoryDraft,
  isVerdictPath,
  lowerCaseId,
  parseEntryLine,
} from "@whytrail/history";
import type { HistoryDelta, HistoryLine } from "./history-delta.ts";

/**
 * What a later commit must correct because this one cannot be changed: tombstones and verdicts that it removed, and lines that it
 * added by accident. `own` are the added lines that may stay.
 */
export function findCorrections(
  { files, added }: HistoryDelta,
  own: readonly HistoryLine[],
): Corrections | undefined {
  const tombstones = files.flatMap(({ path, before, after }) =>
    before && !after && (path.startsWith(`${FORGOTTEN_DIR}/`) || isVerdictPath(path))
      ? { path, oid: before.oid }
      : [],
  );
  const kept = new Set(own);
  const strays = added.flatMap((line) =>
    line.entry && !kept.has(line) ? { path: line.path, id: lowerCaseId(line.entry) } : [],
  );
  return tombstones.length + strays.length > 0 ? { tombstones, strays } : undefined;
}

export async function applyCorrections(
  draft: HistoryDraft,
  records: readonly { corrections?: Corrections | undefined }[],
): Promise<void> {
  for (const { tombstones, strays } of records.flatMap(({ corrections }) => corrections ?? [])) {
    for (const { path, oid } of tombstones) draft.link(path, { mode: FILE_MODE, oid });
    for (const path of new Set(strays.map((stray) => stray.path))) {
      const ids = new Set(strays.flatMap((stray) => (stray.path === path ? stray.id : [])));
      const isKept = (line: string): boolean => {
        const entry = parseEntryLine(line);
        return !entry || !ids.has(lowerCaseId(entry));
      };
      const content = await draft.read(path);
      const rest = content && filterRecords(content, isKept);
      if (rest?.length === 0) draft.link(path, undefined);
      else if (rest) await draft.write(path, rest);
    }
  }
}
