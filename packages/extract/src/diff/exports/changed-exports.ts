import { isSample } from "../classify-file.ts";
import { isConfig } from "../config-files.ts";
import { type DiffItem, diffDecision } from "../diff-decision.ts";
import {
  type Difference,
  differences,
  groupDifferences,
  readBothSides,
  withoutPossibleMoves,
} from "../differences.ts";
import type { AnalysedFile, DiffInput, Extractor } from "../extractor.ts";
import { changedText } from "../lines.ts";
import { isMigration } from "../migrations.ts";
import type { SourceLanguage } from "../source/languages.ts";
import { codeOnly } from "../source/scan.ts";
import { goExports } from "./go.ts";
import type { ExportRules } from "./names.ts";
import { pythonExports } from "./python.ts";
import { rustExports } from "./rust.ts";
import { scriptExports } from "./script.ts";

const RULES: Partial<Record<SourceLanguage, ExportRules>> = {
  js: scriptExports,
  python: pythonExports,
  rust: rustExports,
  go: goExports,
};

function exportRulesFor(file: AnalysedFile): ExportRules | undefined {
  const rules = file.language && RULES[file.language];
  if (!rules || file.isTest || !/\.(?:[cm]?[jt]sx?|pyi?|rs|go)$/.test(file.name)) return undefined;
  // Python marks a private module with an underscore.
  if (/^_[^_].*\.pyi?$/.test(file.name)) return undefined;
  return isSample(file) || isConfig(file) || isMigration(file) ? undefined : rules;
}

function blobsToCompare(file: AnalysedFile): (string | undefined)[] {
  const changed = `${changedText(file, "added")}\n${changedText(file, "removed")}`;
  return exportRulesFor(file)?.hint.test(changed) ? [file.oldOid, file.newOid] : [];
}

/**
 * What each file exports, which may be more than the package's public API. Exports are found by pattern, so only
 * conventionally formatted code is read correctly.
 */
export const changedExports: Extractor = {
  reads: (file) => exportRulesFor(file) !== undefined,
  needs: blobsToCompare,
  extract({ files, text }) {
    const wasRead = (file: AnalysedFile): boolean =>
      !file.partial && blobsToCompare(file).every((oid) => text(oid) !== undefined);
    const modules = withoutPossibleMoves(files.filter(exportRulesFor), wasRead);
    const { added, removed, changed } = groupDifferences(
      modules.flatMap((file) => differencesIn(file, text)),
    );
    const items = (list: Difference[]): DiffItem[] =>
      list.map(({ name, path }) => ({ label: name, paths: [path] }));
    return {
      decisions: [
        ...diffDecision(["Add export", "Add exports"], items(added)),
        ...diffDecision(["Remove export", "Remove exports"], items(removed)),
        ...diffDecision(
          "Change the parameters of",
          items(changed.filter(({ before, after }) => before && after)),
        ),
      ],
    };
  },
};

function differencesIn(file: AnalysedFile, text: DiffInput["text"]): Difference[] {
  const { language, path } = file;
  const rules = exportRulesFor(file);
  const sides = rules && readBothSides(file, text);
  if (!sides || !language) return [];
  const [before, after] = sides;
  // Most commits change no export, and then it does not matter which ones stand in strings or comments.
  if (differences(path, rules.find(before), rules.find(after)).length === 0) return [];
  return differences(
    path,
    rules.find(codeOnly(before, language)),
    rules.find(codeOnly(after, language)),
  ).filter(({ name }) => name.length <= 100);
}
