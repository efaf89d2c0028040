import { addedLineNumbers, isTestPath, sourceLanguageFor } from "@whytrail/extract";
import type { DiffLine } from "@whytrail/git";
import type { Change, Conflict, Guard } from "../types.ts";
import { hasManyUses, isAlgorithm } from "./apis.ts";
import { type Contents, type NamedReference, readContents } from "./contents.ts";
import { type WatchedFile, watchedFiles } from "./files.ts";
import { keysOfFile, MAY_IMPORT } from "./keys.ts";
import { declaredBefore, isOwnModule } from "./project.ts";
import { keysOfRejection, type Rejection, readRejections } from "./rejections.ts";
import { isService, squash } from "./technologies.ts";
import { findUses } from "./uses.ts";
import { isEveryday } from "./words.ts";

interface Sides {
  file: WatchedFile;
  before: Contents;
  after: Contents;
}

/** What one rejected thing is held against: the changed files whose added or removed lines may name it. */
interface Trial {
  change: Change;
  guard: Guard;
  rejection: Rejection;
  files: Sides[];
}

async function readSides(change: Change, file: WatchedFile): Promise<Sides | undefined> {
  const { path, oldPath = path, status } = file.change;
  const old = status === "added" ? "" : await change.read(oldPath, "before");
  const now = status === "deleted" ? "" : await change.read(path, "after");
  if (old === undefined || now === undefined) return undefined;
  const [before, after] = [readContents(file, old), readContents(file, now)];
  return before && after && { file, before, after };
}

function isDecidedFile({ guard }: Trial, { change, isTest }: WatchedFile): boolean {
  // A commit's tests may well use what it keeps out of the product, to show that it is refused.
  const isProduct = (path: string): boolean =>
    !isTestPath(path) && /\.(?!json|toml|ya?ml|txt)\w+$/.test(path) && !!sourceLanguageFor(path);
  if (isTest && guard.files.some(isProduct)) return false;
  return guard.files.some((own) =>
    [change.path, change.oldPath].some((path) => `${path}/`.startsWith(`${own.replace(/\/$/, "")}/`)),
  );
}

function referencesTo({ names, chosen }: Rejection, contents: Contents): NamedReference[] {
  return contents.references.filter(
    (one) => one.names.some((name) => names.includes(name)) && !chosen.has(squash(one.spec)),
  );
}

/** The references that this file gains, unless they only moved here from a file of the same kind. */
function newReferences({ rejection, files }: Trial, sides: Sides): NamedReference[] {
  const has = (contents: Contents): boolean => referencesTo(rejection, contents).length > 0;
  const kin = files.filter(({ file }) => file.kind === sides.file.kind);
  const isMoved = kin.some(({ before, after }) => has(before) && !has(after));
  if (isMoved) return [];
  const [before, after] = [referencesTo(rejection, sides.before), referencesTo(rejection, sides.after)];
  if (before.length === 0) return after;
  // A package that was there all along, as for an example, does not allow one more. One in another's place is no news.
  const isRejectedOutright =
    sides.file.kind === "manifest" && rejection.isListed && rejection.form === "bare";
  const lacking = (some: NamedReference[], others: NamedReference[]): NamedReference[] =>
    some.filter((one) => !others.some(({ spec }) => spec === one.spec));
  return isRejectedOutright && lacking(before, after).length === 0 ? lacking(after, before) : [];
}

function dependencyPlaces(trial: Trial, sides: Sides): number[] {
  const isForOtherFiles =
    trial.rejection.names.some(hasManyUses) &&
    trial.files.some(({ file }) => file.kind === "code" && !isDecidedFile(trial, file));
  return isForOtherFiles ? [] : newReferences(trial, sides).map(({ at }) => at);
}

/** How far from the decision's files an import still goes against it. */
type Reach = "nowhere" | "its files" | "their folders" | "everywhere";

function reachOf(
  { names: [name = ""], spellings, certainty, isListed, option }: Rejection,
  file: WatchedFile,
): Reach {
  const isApi = spellings.length > 0 && certainty !== "guess" && !isService(name) && !isAlgorithm(name);
  if (hasManyUses(name) || (!isListed && (isApi || certainty !== "known"))) return "its files";
  if (isApi && (file.isTest || /\w[.:]+\w/.test(option))) return "its files";
  // A part of the language's own library, which other code uses for other ends.
  const isStandard =
    (isApi && certainty === "known") || isEveryday(name) || /\b(?:math|net|text|os|encoding)\//.test(option);
  return isStandard ? "their folders" : "everywhere";
}

/** The project has the package already, for something else or from before the decision. */
function reachOfDeclared({ names: [name = ""], form }: Rejection): Reach {
  if (isService(name) || form === "purpose") return "its files";
  return form === "bare" ? "their folders" : "nowhere";
}

function isWithin(reach: Reach, trial: Trial, file: WatchedFile): boolean {
  if (reach === "nowhere" || reach === "everywhere") return reach === "everywhere";
  const folder = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);
  const isBeside = trial.guard.files.some((own) => folder(own) === folder(file.change.path));
  return isDecidedFile(trial, file) || (reach === "their folders" && isBeside);
}

const codeLines = ({ change }: WatchedFile, side: DiffLine["kind"]): string[] =>
  change.hunks
    .flatMap(({ lines }) => lines)
    .flatMap(({ kind, text }) => (kind === side ? text.trim().replace(/^(?:export|pub) /, "") : []))
    .filter((text) => /\w/.test(text) && !MAY_IMPORT.test(text));

/** Whether most of a file's new code was cut from one that had the import, and that may well keep it. */
async function isSplitOff({ change, rejection }: Trial, file: WatchedFile): Promise<boolean> {
  const added = codeLines(file, "added");
  for (const source of watchedFiles(change.files)) {
    const removed = new Set(source.kind === "code" ? codeLines(source, "removed") : []);
    if (added.filter((text) => removed.has(text)).length * 2 <= added.length) continue;
    const sides = await readSides(change, source);
    if (sides && referencesTo(rejection, sides.before).length > 0) return true;
  }
  return false;
}

async function importPlaces(trial: Trial, sides: Sides): Promise<number[]> {
  const { change, rejection } = trial;
  const { file } = sides;
  if (file.kind !== "code" || !isWithin(reachOf(rejection, file), trial, file)) return [];
  const { path } = file.change;
  const places: number[] = [];
  for (const { spec, at } of newReferences(trial, sides)) {
    if (!(await isOwnModule(change, path, file.language, spec))) places.push(at);
  }
  if (places.length === 0 || (await isSplitOff(trial, file))) return [];
  if (isWithin(reachOfDeclared(rejection), trial, file)) return places;
  const declared = await declaredBefore(change, path, file.language);
  return rejection.names.some((name) => declared.includes(name)) ? [] : places;
}

function usePlaces(trial: Trial, sides: Sides): number[] {
  const { spellings, isListed } = trial.rejection;
  if (!isDecidedFile(trial, sides.file)) return [];
  const uses = ({ source }: Contents): number[] =>
    source ? spellings.flatMap((one) => findUses(source, one)) : [];
  const gain = ({ before, after }: Sides): number => uses(after).length - uses(before).length;
  // A sentence about one line says nothing of a file that went on using the API.
  if (gain(sides) <= 0 || (!isListed && uses(sides.before).length > 0)) return [];
  const lost = trial.files.reduce((sum, other) => sum + Math.max(0, -gain(other)), 0);
  return gain(sides) > lost ? uses(sides.after) : [];
}

/** The first added line that holds one of the places. */
function firstAdded({ file, after }: Sides, places: number[]): Pick<Conflict, "line" | "text"> | undefined {
  if (places.length === 0) return undefined;
  const added = addedLineNumbers(file.change);
  const sorted = places.toSorted((a, b) => b - a);
  let end = 0;
  for (const [at, text] of after.text.split("\n").entries()) {
    end += text.length + 1;
    const count = sorted.length;
    while ((sorted.at(-1) ?? end) < end) sorted.pop();
    if (sorted.length < count && added.has(at + 1)) return { line: at + 1, text: text.trim() };
  }
  return undefined;
}

async function conflictsOf(trial: Trial): Promise<Conflict[]> {
  const { context_id, id, commit, decision } = trial.guard;
  const { option } = trial.rejection;
  const whyNot = decision.rejected_alternatives.find((one) => one.option === option)?.reason;
  const conflicts: Conflict[] = [];
  for (const sides of trial.files) {
    const places =
      sides.file.kind === "code"
        ? [...(await importPlaces(trial, sides)), ...usePlaces(trial, sides)]
        : dependencyPlaces(trial, sides);
    const place = firstAdded(sides, places);
    if (!place) continue;
    conflicts.push({
      context_id,
      kind: "rejected",
      decision: decision.title,
      decision_id: id,
      reason: whyNot || decision.rationale,
      option,
      path: sides.file.change.path,
      ...place,
      commit,
    });
  }
  return conflicts;
}

/** Where a change brings in what a decision rejected: at most once for each option and file. `text` is not redacted. */
export async function findRejected(change: Change, guards: readonly Guard[]): Promise<Conflict[]> {
  const rejections = guards.flatMap((guard) =>
    readRejections(guard.decision)
      // "Mention X instead of Y" in a commit of docs is about words.
      .filter(({ isListed }) => isListed || !guard.files.every((path) => /\.(?:mdx?|rst|adoc)$/.test(path)))
      .map((rejection) => ({ guard, rejection })),
  );
  if (rejections.length === 0) return [];
  const watched = watchedFiles(change.files).map((file) => ({
    file,
    added: keysOfFile(file, "added"),
    removed: keysOfFile(file, "removed"),
  }));
  const read = new Map<WatchedFile, Sides | undefined>();
  const found = new Map<string, Conflict>();
  for (const { guard, rejection } of rejections) {
    const keys = keysOfRejection(rejection);
    const namesIt = (among: Set<string>): boolean => keys.some((key) => among.has(key));
    if (!watched.some(({ added }) => namesIt(added))) continue;
    const files: Sides[] = [];
    for (const { file } of watched.filter(({ added, removed }) => namesIt(added) || namesIt(removed))) {
      if (!read.has(file)) read.set(file, await readSides(change, file));
      const sides = read.get(file);
      if (sides) files.push(sides);
    }
    for (const conflict of await conflictsOf({ change, guard, rejection, files })) {
      const key = JSON.stringify([guard.id, conflict.option, conflict.path]);
      if (!found.has(key)) found.set(key, conflict);
    }
  }
  return [...found.values()];
}
