// Tells undoing from reworking, for one place that a decision changed. Whatever is in doubt counts as kept.
import {
  AtomRun,
  atomId,
  atomsIn,
  atomsOf,
  type CodeLine,
  isNumber,
  isTelling,
  lengthOf,
  lineId,
  type Place,
  share,
} from "./atoms.ts";
import type { ReadRegion } from "./changed-file.ts";
import { changesValue } from "./changed-value.ts";
import { isManifest, isSettings, packageOn } from "./code.ts";
import type { Scene } from "./scene.ts";
import type { DecidedEdit } from "./types.ts";
import { declares } from "./whole-change.ts";
import { namesRuntime } from "./wording.ts";

/** One of a decision's lines that was in force before the change. */
export interface Verdict {
  id: string;
  undone?: { path: string; line: number; text: string; isSetBack: boolean };
}

interface Held extends Place {
  id: string;
}

export function judgeEdit(scene: Scene): Verdict[] {
  const { edit, file, whole, wording } = scene;
  if (edit.brought.length === 0) return judgeRemoval(scene);
  const held = locate(edit, file.before);
  const verdicts = new Map(held.map(({ id }): [string, Verdict] => [id, { id }]));
  for (const region of file.regions) {
    const touched = held.filter(({ lines }) => lines.some((line) => region.removed.includes(line)));
    // What was deprecated was meant to go.
    if (touched.length === 0 || region.removed.some(({ code }) => /deprecat/i.test(code))) continue;
    // So was what served a runtime that the change stops supporting.
    const servesRuntime = wording.namesRuntime || region.removed.some(({ code }) => namesRuntime(code));
    if (whole.dropsRuntime && servesRuntime && !isManifest(file.path)) continue;
    const isSetBack = setsBack(scene, region, touched);
    for (const { id, lines } of isSetBack ? touched : lostLines(scene, region, touched)) {
      const text = file.texts.before[(lines[0] as CodeLine).number - 1] ?? "";
      const line = Math.max(Math.min(region.at, file.texts.after.length - 1), 1);
      verdicts.set(id, { id, undone: { path: file.path, line, text, isSetBack } });
    }
  }
  const all = [...verdicts.values()];
  return all.some(({ undone }) => undone) && takesOver(scene, held) ? all.map(({ id }) => ({ id })) : all;
}

/** Whether the file gains a name that speaks of the decision as only its own lines did, as `@retry` may for a loop. */
function takesOver({ edit, file, wording, replaced }: Scene, held: Held[]): boolean {
  const known = new Set(file.before.atoms);
  const gained = [...atomsIn(file.regions.flatMap(({ added }) => added))].filter(
    (atom) => !known.has(atom) && !isNumber(atom) && !replaced.has(atomId(atom)),
  );
  const [fresh, remaining] = [freshAtoms(edit, held), new Set(file.after.atoms)];
  const elsewhere = wording.shared([...known].filter((atom) => !fresh.includes(atom) || remaining.has(atom)));
  return (
    !isSettings(file.path) &&
    [...wording.shared(gained)].some(
      ([word, worth]) => worth > 1 && !word.startsWith("=") && !elsewhere.has(word),
    )
  );
}

/** Finds an edit's lines. Of equal lines it takes the one that is clearly nearest to the others, or to where it was. */
function locate({ brought, at }: DecidedEdit, before: AtomRun): Held[] {
  const found = brought.map((id) => before.findLine(id).map((place) => ({ ...place, id })));
  const numberOf = ({ lines }: Place): number => (lines[0] as CodeLine).number;
  const [unique] = found
    .filter((places) => places.length === 1)
    .flat()
    .sort((a, b) => b.atoms.length - a.atoms.length);
  const distance = (place: Place): number => Math.abs(numberOf(place) - (unique ? numberOf(unique) : at));
  return found.flatMap((places) => {
    const [nearest, next] = places.sort((a, b) => distance(a) - distance(b));
    return nearest && (!next || (distance(nearest) <= 20 && distance(nearest) * 2 < distance(next)))
      ? nearest
      : [];
  });
}

/** The atoms of these lines that the decision put there. */
const freshAtoms = ({ was }: DecidedEdit, lines: Held[]): string[] =>
  [...atomsIn(lines)].filter((atom) => !was?.includes(atomId(atom)));

/** The words of `added` that the place had neither before the decision nor after it. */
function novelAtoms({ was }: DecidedEdit, { removed }: ReadRegion, added: CodeLine[]): string[] {
  const old = atomsIn(removed);
  return [...atomsIn(added)].filter(
    (atom) => isTelling(atom) && !old.has(atom) && !was?.includes(atomId(atom)),
  );
}

/** Whether the lines that the decision replaced are back, and what it put there is gone. */
function setsBack({ edit, whole }: Scene, region: ReadRegion, touched: Held[]): boolean {
  const [added, removed] = [new AtomRun(region.added), new AtomRun(region.removed)];
  const novel = novelAtoms(edit, region, region.added);
  const isBack = (id: string): boolean =>
    added
      .findLine(id)
      .filter(
        ({ isWhole }) => isWhole || (novel.length === 0 && !whole.isLarge && removed.find(id).length === 0),
      ).length > removed.find(id).filter(({ isWhole }) => isWhole).length;
  if (share(edit.dropped, isBack) < 0.5 || added.atoms.join() === removed.atoms.join()) return false;
  if (share(touched, ({ id }) => whole.added.find(id).some(({ isWhole }) => isWhole)) > 0.5) return false;
  const fresh = freshAtoms(edit, touched).filter(isTelling);
  const own = atomsIn(region.added);
  // In a block that is written anew, a line may look like an old one by chance.
  if (novel.length > 3 + fresh.length) return false;
  return (
    share(fresh, (atom) => own.has(atom)) <= 0.5 &&
    !(fresh.some((atom) => !isNumber(atom)) && whole.gained(fresh))
  );
}

/** The touched lines that are gone, with nothing in their place that might do the same. */
function lostLines(scene: Scene, region: ReadRegion, touched: Held[]): Held[] {
  const { edit, file, whole, wording, decided, replaced } = scene;
  if (whole.isPartial) return [];
  const own = new AtomRun(region.added);
  const missing = touched.filter(
    ({ id }) =>
      own.find(id).length === 0 &&
      whole.added.findLine(id).length === 0 &&
      file.after.find(id).length < file.before.find(id).length,
  );
  if (missing.length === 0) return [];
  const revalued = missing.filter((line) => changesValue(scene, line, region.added));
  if (revalued.length > 0) return revalued;
  // Taking out a dependency does not undo the choice of its version.
  if (isManifest(file.path) && edit.dropped.length > 0 && region.added.length < region.removed.length)
    return [];
  // A large rework may get the same effect in ways that no comparison of words can see. Only a clean cut counts there.
  if (whole.isLarge && region.added.length > 0) return [];

  const mine = new Set(touched.flatMap(({ lines }) => lines));
  const others = region.removed.filter((line) => !mine.has(line) && !decided.has(lineId(line.atoms)));
  // Lines that go with the code around them have lost their use, and their decision is not contested.
  const swept = others.filter(
    (line) => line.atoms.some(isTelling) && own.find(lineId(line.atoms)).length === 0,
  );
  if (swept.length - region.added.length > touched.length + 4) return [];
  if (whole.isLarge && (swept.length > 0 || missing.some(({ id }) => file.after.find(id).length > 0)))
    return [];

  const replacement = region.added.filter((line) => !others.some((other) => isEditOf(line, other, missing)));
  const kept = atomsIn(replacement);
  const novel = novelAtoms(edit, region, replacement);
  const fresh = freshAtoms(edit, missing).filter(isTelling);
  const declared = [...atomsIn(region.removed)].filter(
    (atom) => isTelling(atom) && region.removed.some((line) => declares(line, atom)),
  );
  if (declared.some((name) => whole.replacesUseOf(name, (atom) => replaced.has(atomId(atom))))) return [];
  if (declared.some((name) => name.length > 7 && atomsIn(missing).has(name) && whole.gained([name])))
    return [];
  // A variable that was inlined takes only its name with it.
  const vanished = fresh.filter((atom) => !kept.has(atom) && !(kept.size > 0 && declared.includes(atom)));
  if (whole.gained(vanished)) return [];
  const isMostlyGone = vanished.length * 2 > fresh.length || fresh.length === 0;
  if (isMostlyGone && bringsBackOldWords(edit, region, replacement)) return missing;
  if (vanished.length === 0) return [];

  // Words in a comment beside new code tell what that code stands for, and are not switched off.
  const rewritten = replacement
    .filter(({ atoms }) => atoms.some((atom) => novel.includes(atom)))
    .map(({ number }) => file.texts.after[number - 1]);
  const rest = region.addedText.split("\n").filter((text) => !rewritten.includes(text));
  const written = ` ${atomsOf(rest.join("\n").replace(/^\s*(?:\/\/+|--)/gm, "")).join(" ")} `;
  const isCommentedOut = missing.every(({ atoms }) => written.includes(` ${atoms.join(" ")} `));
  if (novel.length === 0 || isCommentedOut) {
    if (vanished.length > fresh.filter((atom) => kept.has(atom)).length)
      return missing.filter(({ atoms }) => isCommentedOut || !whole.addsRenamed(atoms));
    const named = vanished.filter((atom) => wording.names(atom) && !whole.undeclares(atom));
    return missing.filter(({ atoms }) => named.some((atom) => atoms.includes(atom)));
  }
  // Other code took their place. That undoes them only if a call that the decision spells out is gone for good.
  const calls = vanished.filter(
    (atom) =>
      wording.quotes(atom) &&
      !file.after.atoms.includes(atom) &&
      !whole.added.atoms.includes(atom) &&
      !whole.undeclares(atom),
  );
  return missing.filter(({ lines }) =>
    calls.some((atom) => lines.some(({ code }) => code.includes(`.${atom}(`) || code.includes(`::${atom}(`))),
  );
}

/** Whether a short replacement has most of the words that the decision took out: the old way, written anew. */
function bringsBackOldWords(
  { was = [], dropped }: DecidedEdit,
  region: ReadRegion,
  replacement: CodeLine[],
): boolean {
  const idsIn = (lines: CodeLine[]): string[] => [...atomsIn(lines)].map(atomId);
  const [before, after] = [idsIn(region.removed), idsIn(replacement)];
  const takenOut = was.filter((id) => !before.includes(id));
  return replacement.length <= dropped.length + 2 && share(takenOut, (id) => after.includes(id)) > 0.6;
}

const likeness = (one: Pick<CodeLine, "atoms">, other: Pick<CodeLine, "atoms">): number =>
  share([...one.atoms, ...other.atoms], (atom) => one.atoms.includes(atom) && other.atoms.includes(atom));

/** Whether an added line is a new form of a neighbour, and so does not stand in for the decided lines. */
const isEditOf = (added: CodeLine, neighbour: CodeLine, decided: Held[]): boolean =>
  likeness(added, neighbour) >= 0.6 &&
  decided.every((line) => likeness(added, line) < likeness(added, neighbour)) &&
  !added.atoms.some(
    (atom) =>
      isTelling(atom) && !neighbour.atoms.includes(atom) && decided.some(({ atoms }) => atoms.includes(atom)),
  );

/** For a decision that only took lines out: which of them the change puts back. */
export function judgeRemoval({ edit, file, whole }: Scene): Verdict[] {
  const addedLines = file.regions.flatMap(({ added }) => added);
  const added = new AtomRun(addedLines);
  const at = (line: CodeLine | undefined): Pick<Verdict, "undone"> =>
    line
      ? {
          undone: {
            path: file.path,
            line: line.number,
            text: file.texts.after[line.number - 1] ?? "",
            isSetBack: true,
          },
        }
      : {};
  const removedPackages = file.regions.flatMap(({ removed }) => removed.map(packageOn));
  const returned = addedLines.find((line) => {
    const name = edit.packages && packageOn(line);
    return name && edit.packages?.includes(atomId(name)) && !removedPackages.includes(name);
  });
  if (returned) return edit.dropped.map((id) => ({ id, ...at(returned) }));
  const size = edit.dropped.reduce((sum, id) => sum + lengthOf(id), 0);
  return edit.dropped.map((id) => {
    // Short lines may have been joined, which only several of them together can show.
    const places = edit.dropped.length > 1 && size >= 6 ? added.find(id) : added.findLine(id);
    const isMoved = whole.removed.find(id).length >= whole.added.find(id).length;
    // A line that the file has elsewhere is a habit of the file, unless it is back at the very place.
    const isHabit = file.before.findLine(id).length > 0;
    const place = places.find(
      ({ lines }) => !isHabit || Math.abs((lines[0] as CodeLine).number - edit.at) <= edit.dropped.length + 3,
    );
    return { id, ...at(isMoved ? undefined : place?.lines[0]) };
  });
}
