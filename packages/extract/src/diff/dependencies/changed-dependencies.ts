import { isSample } from "../classify-file.ts";
import { type DiffItem, diffDecision } from "../diff-decision.ts";
import { type Difference, differences, groupDifferences, readBothSides } from "../differences.ts";
import type { AnalysedFile, DiffInput, Extractor } from "../extractor.ts";
import { cargoToml } from "./cargo.ts";
import { goMod } from "./go.ts";
import type { Dependency, ManifestFormat } from "./manifest.ts";
import { packageJson } from "./npm.ts";
import { pyprojectToml, requirementsTxt } from "./python.ts";

const FORMATS = [packageJson, requirementsTxt, pyprojectToml, cargoToml, goMod];

// Only what is plainly a name or a version is stored. A URL, which may hold credentials, is neither.
const NAME = /^@?[\w.~/-]{1,150}$/;
const VERSION = /^(?:[\^~<>=! ]*v?\d+(?:[.,| *+-][\w.,| *+^~<>=!-]{0,60})?|latest|next)$/;

export function manifestFormatFor(path: string): ManifestFormat | undefined {
  if (!/\.(?:json|toml|txt|in|mod)$/.test(path)) return undefined;
  return FORMATS.find((format) => format.path.test(path));
}

function findManifestFormat(file: AnalysedFile): ManifestFormat | undefined {
  const format = manifestFormatFor(file.path);
  return format && !isSample(file) ? format : undefined;
}

export const changedDependencies: Extractor = {
  reads: (file) => findManifestFormat(file) !== undefined,
  needs: (file) => [file.oldOid, file.newOid],
  extract({ files, text }) {
    const { added, removed, changed } = groupDifferences(files.flatMap((file) => differencesIn(file, text)));
    const items = (list: Difference[]): DiffItem[] =>
      list.map((one) => ({ label: describeDifference(one), paths: [one.path] }));
    return {
      decisions: [
        ...diffDecision(["Add dependency", "Add dependencies"], items(added)),
        ...diffDecision(["Remove dependency", "Remove dependencies"], items(removed)),
        ...diffDecision(["Update dependency", "Update dependencies"], items(changed)),
      ],
    };
  },
};

export const isManifestPath = (path: string): boolean => FORMATS.some((format) => format.path.test(path));

/** The names that a manifest has gained. None when either text does not parse. */
export function addedDependencyNames(path: string, before: string, after: string): string[] {
  const format = FORMATS.find((one) => one.path.test(path));
  const names = (text: string): string[] =>
    format && text.trim() ? format.parse(text).map(([name]) => name) : [];
  try {
    const had = new Set(names(before));
    return [...new Set(names(after))].filter((name) => NAME.test(name) && !had.has(name));
  } catch {
    return [];
  }
}

function differencesIn(file: AnalysedFile, text: DiffInput["text"]): Difference[] {
  const format = findManifestFormat(file);
  const sides = format && readBothSides(file, text);
  if (!sides) return [];
  let before: Dependency[];
  let after: Dependency[];
  try {
    [before = [], after = []] = sides.map((side) => (side.trim() ? format.parse(side) : []));
  } catch {
    // A manifest that does not parse has not lost its dependencies.
    return [];
  }
  // One name may stand in several sections. What counts is a version that the other side has in none.
  const [had, has] = [new Map(before), new Map(after)];
  return differences(file.path, onlyIn(before, after), onlyIn(after, before)).filter(
    ({ name, before: from, after: to }) =>
      NAME.test(name) && had.has(name) === (from !== undefined) && has.has(name) === (to !== undefined),
  );
}

function onlyIn(side: Dependency[], other: Dependency[]): Map<string, string> {
  const shared = new Set(other.map(String));
  return new Map(side.filter((dependency) => !shared.has(String(dependency))));
}

function describeDifference({ name, before, after }: Difference): string {
  const [from, to] = [before, after].map((wanted) =>
    VERSION.test(wanted ?? "") ? wanted?.replace(/^==/, "") : "",
  );
  if (from && to) return `${name} ${from} → ${to}`;
  return to ? `${name} ${before === undefined ? "" : "→ "}${to}` : name;
}
