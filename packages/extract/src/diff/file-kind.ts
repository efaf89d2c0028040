import type { Decision } from "@whytrail/history";
import { isSample } from "./classify-file.ts";
import { diffDecision } from "./diff-decision.ts";
import type { AnalysedFile, Extractor } from "./extractor.ts";

const VERBS = { added: "Add", deleted: "Remove", modified: "Change", renamed: "Change" } as const;

/** An extractor that names the changed files of one kind, and never opens them. */
export function fileKindExtractor(
  noun: [one: string, many: string],
  matches: (file: AnalysedFile) => boolean,
): Extractor {
  return {
    extract({ files }) {
      const changed = files.filter((file) => file.oldOid !== file.newOid && matches(file) && !isSample(file));
      const decisions = ["Add", "Remove", "Change"].flatMap((verb): Decision[] =>
        diffDecision(
          [`${verb} ${noun[0]}`, `${verb} ${noun[1]}`],
          changed
            .filter(({ status }) => VERBS[status] === verb)
            .map(({ path }) => ({ label: path, paths: [path] })),
        ),
      );
      return { decisions };
    },
  };
}
