import { isSample } from "../analysed.ts";
import { isConfig } from "../config-files.ts";
import { bothSides, byKind, type Difference, differences, withoutPossibleMoves } from "../differences.ts";
import type { AnalysedFile, DiffInput, Extractor } from "../extractor.ts";
import { fact, type Item } from "../fact.ts";
import { changedText } from "../lines.ts";
import { isMigration } from "../migrations.ts";
import type { Language } from "../source/languages.ts";
import { codeOnly } from "../source/scan.ts";
import { goExports } from "./go.ts";
import type { ExportRules } from "./names.ts";
import { pythonExports } from "./python.ts";
import { rustExports } from "./rust.ts";
import { scriptExports } from "./script.ts";

const RULES: Partial<Record<Language, ExportRules>> = {
  js: scriptExports,
  python: pythonExports,
  rust: rustExports,
  go: goExports,
};

function rulesOf(file: AnalysedFile): ExportRules | undefined {
  const rules = file.language && RULES[file.language];
  if (!rules || file.isTest || !/\.(?:[cm]?[jt]sx?|pyi?|rs|go)$/.test(file.name)) return undefined;
  // Python marks a private module with an underscore.
  if (/^_[^_].*\.pyi?$/.test(file.name)) return undefined;
  return isSample(file) || isConfig(file) || isMigration(file) ? undefined : rules;
}

function blobsToCompare(file: AnalysedFile): (string | undefined)[] {
  const changed = `${changedText(file, "added")}\n${changedText(file, "removed")}`;
  return rulesOf(file)?.hint.test(changed) ? [file.oldOid, file.newOid] : [];
}

export const changedExports: Extractor = {
  reads: (file) => rulesOf(file) !== undefined,
  needs: blobsToCompare,
  extract({ files, text }) {
    const wasRead = (file: AnalysedFile): boolean =>
      !file.partial && blobsToCompare(file).every((oid) => text(oid) !== undefined);
    const modules = withoutPossibleMoves(files.filter(rulesOf), wasRead);
    const { added, removed, changed } = byKind(modules.flatMap((file) => differencesIn(file, text)));
    const items = (list: Difference[]): Item[] =>
      list.map(({ name, path }) => ({ label: name, paths: [path] }));
    return {
      decisions: [
        ...fact(["Add export", "Add exports"], items(added)),
        ...fact(["Remove export", "Remove exports"], items(removed)),
        ...fact("Change the parameters of", items(changed.filter(({ before, after }) => before && after))),
      ],
    };
  },
};

function differencesIn(file: AnalysedFile, text: DiffInput["text"]): Difference[] {
  const { language, path } = file;
  const rules = rulesOf(file);
  const sides = rules && bothSides(file, text);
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
