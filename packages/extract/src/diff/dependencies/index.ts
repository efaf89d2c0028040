import { isSample } from "../analysed.ts";
import { bothSides, byKind, type Difference, differences } from "../differences.ts";
import type { AnalysedFile, DiffInput, Extractor } from "../extractor.ts";
import { fact, type Item } from "../fact.ts";
import { cargoToml } from "./cargo.ts";
import { goMod } from "./go.ts";
import type { Dependency, ManifestFormat } from "./manifest.ts";
import { packageJson } from "./npm.ts";
import { pyprojectToml, requirementsTxt } from "./python.ts";

const FORMATS = [packageJson, requirementsTxt, pyprojectToml, cargoToml, goMod];

// Only what is plainly a name or a version is stored. A URL, which may hold credentials, is neither.
const NAME = /^@?[\w.~/-]{1,150}$/;
const VERSION = /^(?:[\^~<>=! ]*v?\d+(?:[.,| *+-][\w.,| *+^~<>=!-]{0,60})?|latest|next)$/;

function formatOf(file: AnalysedFile): ManifestFormat | undefined {
  if (!/\.(?:json|toml|txt|in|mod)$/.test(file.name) || isSample(file)) return undefined;
  return FORMATS.find(({ path }) => path.test(file.path));
}

export const dependencies: Extractor = {
  reads: (file) => formatOf(file) !== undefined,
  needs: (file) => [file.oldOid, file.newOid],
  extract({ files, text }) {
    const { added, removed, changed } = byKind(files.flatMap((file) => differencesIn(file, text)));
    const items = (list: Difference[]): Item[] =>
      list.map((one) => ({ label: label(one), paths: [one.path] }));
    return {
      decisions: [
        ...fact(["Add dependency", "Add dependencies"], items(added)),
        ...fact(["Remove dependency", "Remove dependencies"], items(removed)),
        ...fact(["Update dependency", "Update dependencies"], items(changed)),
      ],
    };
  },
};

function differencesIn(file: AnalysedFile, text: DiffInput["text"]): Difference[] {
  const format = formatOf(file);
  const sides = format && bothSides(file, text);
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

function label({ name, before, after }: Difference): string {
  const [from, to] = [before, after].map((wanted) =>
    VERSION.test(wanted ?? "") ? wanted?.replace(/^==/, "") : "",
  );
  if (from && to) return `${name} ${from} → ${to}`;
  return to ? `${name} ${before === undefined ? "" : "→ "}${to}` : name;
}
