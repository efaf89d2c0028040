import { introducesId } from "../judge/labels.ts";
import type { Look } from "../judge/looks.ts";
import type { Cue } from "../places/cues.ts";
import { lazy, overlapping } from "../scan.ts";
import { findPublicBlocks } from "../shapes/key-blocks.ts";
import type { Span } from "../span.ts";
import { cluesAbove } from "./above.ts";
import { isExplained, mayBeSecret, maySpeakForItself, speaksForItself } from "./alone.ts";
import { findCandidates } from "./candidates.ts";
import { cluesOfColumn, isInHarmlessColumn, passwordIn } from "./columns.ts";
import { codesListedAfter, continuesList } from "./lists.ts";
import { cluesOfRecord } from "./records.ts";
import { cluesAfter, cluesBefore } from "./same-line.ts";
import { type Clue, type Spot, spotOf } from "./spot.ts";
import { type Cell, cellAround, findCells } from "./tables.ts";

/** For each kind of cue, the looks that are a secret anywhere near it, and those that must be given as its value. */
// biome-ignore format: a row each
const SECRET_LOOKS: Readonly<Record<Cue["kind"], { near: Look[]; given: Look[] }>> = {
  password: { near: ["key", "random", "strong", "chosen"], given: ["code", "hex", "id", "weak", "short", "words", "digits"] },
  secret: { near: ["key", "random", "strong"], given: ["code", "hex", "id", "chosen", "words"] },
  token: { near: ["key", "random", "strong"], given: ["code", "hex", "id"] },
  hint: { near: ["strong"], given: ["key", "random", "code", "hex"] },
  factor: { near: ["key", "code"], given: ["random", "hex", "strong", "chosen", "short", "digits", "words"] },
  maker: { near: ["key", "random", "strong", "code", "hex"], given: ["id", "chosen", "weak", "short", "words"] },
  login: { near: ["strong"], given: ["key", "random", "chosen", "words", "code", "hex", "id"] },
  plain: { near: [], given: [] },
};

function isConfirmed(spot: Spot, cell: Cell | undefined): boolean {
  const { look } = spot.value;
  const convinces = ({ kind, given }: Clue): boolean =>
    SECRET_LOOKS[kind].near.includes(look) || (given && SECRET_LOOKS[kind].given.includes(look));
  if (cell && isInHarmlessColumn(spot, cell)) return false;
  if (cell && cluesOfColumn(spot, cell).some(convinces)) return true;
  const sources = spot.cues.length > 0 ? [cluesBefore, cluesAfter, cluesAbove, cluesOfRecord] : [];
  return (
    sources.some((clues) => clues(spot).some(convinces)) ||
    (speaksForItself(spot.value) && !isExplained(spot))
  );
}

/**
 * Values that look like secrets, and that a cue on their line, above it, in their column or in their record confirms.
 * Those that touch a `placed` secret are left to the rule that found it, which knows where it starts and ends.
 */
export function findNearby(
  text: string,
  cues: readonly Cue[],
  placed: readonly Span[],
  field: string,
): Span[] {
  const cells = lazy(() => findCells(text));
  const takesWords = cues.some(
    ({ kind }) => kind !== "plain" && kind !== "hint" && kind !== "token" && kind !== "login",
  );
  const spans = [
    ...(takesWords && text.includes("\n") ? cells().flatMap((cell) => passwordIn(text, cell, cues)) : []),
    ...cues.flatMap((cue) => codesListedAfter(text, cue)),
  ];
  const judgesAll =
    takesWords ||
    cues.some(({ kind, end }) => kind === "login" && text.slice(end, end + 40).includes(" with "));
  const isWorthJudging = judgesAll ? undefined : cues.length > 0 ? mayBeSecret : maySpeakForItself;
  if (isWorthJudging && !(isWorthJudging(text) && text.split(" ").some(isWorthJudging))) return spans;
  let last: Span | undefined;
  const shown = findPublicBlocks(text);
  for (const value of findCandidates(text, isWorthJudging)) {
    if ((last && value.start < last.end) || overlapping(shown, value)) continue;
    const known = overlapping(placed, value);
    if (known) last = known.end === value.end ? value : undefined;
    if (known || (cues.length === 0 && !speaksForItself(value))) continue;
    if (value.text === text && introducesId(field)) continue;
    const cell = cellAround(cells(), value);
    if (!(last && continuesList(text, last, value)) && !isConfirmed(spotOf(text, cues, value), cell))
      continue;
    spans.push({ start: value.start, end: value.end });
    last = value;
  }
  return spans;
}
