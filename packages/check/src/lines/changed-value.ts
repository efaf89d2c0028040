import {
  atomId,
  atomsOf,
  type CodeLine,
  isBoolean,
  isHigher,
  isMajorTag,
  isNumber,
  isOperator,
  type Place,
} from "./atoms.ts";
import { isManifest, isSettings } from "./code.ts";
import type { Scene } from "./scene.ts";

const isNothing = (atom: string): boolean => /^(?:None|null|nil|undefined|Infinity)$/.test(atom);

/** Whether a decided line stays, with a value that goes against the decision. */
export function changesValue(scene: Scene, { atoms, lines }: Place, added: CodeLine[]): boolean {
  const { edit, file, wording } = scene;
  const code = lines.map((line) => line.code).join(" ");
  return (
    added.some((line) => {
      const [gone, come] = difference(atoms, line.atoms);
      const isSameLine =
        atoms[0] === line.atoms[0] && gone.length > 0 && gone.length <= 6 && come.length <= 6;
      if (!isSameLine || !areValues(file.path, code, gone) || !areValues(file.path, line.code, come))
        return false;
      if (come.some((atom) => atom.includes("$"))) return false;
      const fresh = gone.filter((atom) => !edit.was?.includes(atomId(atom)));
      const [from, to] = [gone.find(isNumber), come.find(isNumber)];
      if (wording.pins && from && (!to || gone.filter(isOperator).join() !== come.filter(isOperator).join()))
        return true;
      if (wording.pins && !from && edit.dropped.length > 0 && gone.concat(come).every(isOperator))
        return true;
      if (from && fresh.includes(from) && come.length === 1 && come.every(isNothing)) return true;
      if (from && to) {
        if (from === to || !fresh.includes(from)) return false;
        // Going further the same way extends a decision. A pin is the exception: it is there to stop that.
        const isVersion = isManifest(file.path) || from.split(".").length > 2;
        if (isVersion && wording.pins) {
          const [old, now] = [wording.versionNamed(from), wording.versionNamed(to)];
          if (old !== now) return true;
          if (old) return false;
        }
        if (edit.rose !== undefined) return isHigher(to, from) !== edit.rose;
        return !isVersion && wording.names(from);
      }
      const [tag, nextTag] = [gone.find(isMajorTag), come.find(isMajorTag)];
      // A bump is taken further. Only a pin or a step down is passed.
      if (tag && nextTag && isHigher(nextTag, tag) && !wording.pins && edit.rose !== false) return false;
      if (gone.length === 1 && come.length === 1 && fresh.some(isBoolean) && come.some(isBoolean))
        return true;
      const isOldValue = come.length > 0 && come.every((atom) => edit.was?.includes(atomId(atom)));
      return fresh.some(
        (atom) =>
          !isOperator(atom) &&
          (isOldValue ||
            (gone.length === 1 &&
              come.length === 1 &&
              wording.names(atom) &&
              !scene.whole.added.atoms.includes(atom))),
      );
    }) || loosensPin(scene, atoms, added)
  );
}

/** `1.2.3` becomes `^1.2.3`, where nothing goes and only a range is added. */
const loosensPin = ({ file, wording }: Scene, atoms: string[], added: CodeLine[]): boolean =>
  wording.pins &&
  isManifest(file.path) &&
  added.some((line) => {
    const [gone, come] = difference(atoms, line.atoms);
    return gone.length === 0 && come.length > 0 && come.every((atom) => "^~>".includes(atom));
  });

/** What is left of two lines without their common start and end. */
function difference(one: string[], other: string[]): [string[], string[]] {
  let [start, end] = [0, 0];
  const most = Math.min(one.length, other.length);
  while (start < most && one[start] === other[start]) start++;
  while (start + end < most && one.at(-1 - end) === other.at(-1 - end)) end++;
  return [one.slice(start, one.length - end), other.slice(start, other.length - end)];
}

function areValues(path: string, code: string, atoms: string[]): boolean {
  const isValue = (atom: string): boolean =>
    isNumber(atom) || isBoolean(atom) || isOperator(atom) || isNothing(atom);
  if (isSettings(path)) return true;
  // A string of one word is a setting, and a longer one a message.
  const strings = code.match(/"[^"]*"|'[^']*'|`[^`]*`/g) ?? [];
  const quoted = atomsOf(strings.filter((text) => !text.includes(" ")).join(" "));
  return atoms.every(
    (atom) => (isValue(atom) && (atoms.length === 1 || !isOperator(atom))) || quoted.includes(atom),
  );
}
