import { introducesId } from "../judge/labels.ts";
import type { ValueLook } from "../judge/looks.ts";
import type { Cue } from "../places/cues.ts";
import { findOverlap, lazy } from "../scan.ts";
import { findPublicBlocks } from "../shapes/key-blocks.ts";
import type { Span } from "../span.ts";
import { evidenceAbove } from "./above.ts";
import { findSecretCandidates } from "./candidates.ts";
import { evidenceInColumn, findPasswordInCell, isInHarmlessColumn } from "./columns.ts";
import { type CandidateContext, type CueEvidence, contextAround } from "./context.ts";
import { codesListedAfter, continuesList } from "./lists.ts";
import { evidenceInRecord } from "./records.ts";
import { evidenceAfter, evidenceBefore } from "./same-line.ts";
import { type Cell, cellAround, findCells } from "./tables.ts";
import { isHarmlessInContext, mayBeSecret, mayNeedNoCue, needsNoCue } from "./without-cue.ts";

/**
 * For each kind of cue: the looks that are a secret anywhere `near` it, and those that count only when `given` as its
 * value.
 */
// biome-ignore format: a row each
const SECRET_LOOKS: Readonly<Record<Cue["kind"], { near: ValueLook[]; given: ValueLook[] }>> = {
  password: { near: ["key", "random", "strong", "chosen"], given: ["code", "hex", "id", "weak", "short", "words", "digits"] },
  secret: { near: ["key", "random", "strong"], given: ["code", "hex", "id", "chosen", "words"] },
  token: { near: ["key", "random", "strong"], given: ["code", "hex", "id"] },
  hint: { near: ["strong"], given: ["key", "random", "code", "hex"] },
  factor: { near: ["key", "code"], given: ["random", "hex", "strong", "chosen", "short", "digits", "words"] },
  maker: { near: ["key", "random", "strong", "code", "hex"], given: ["id", "chosen", "weak", "short", "words"] },
  login: { near: ["strong"], given: ["key", "random", "chosen", "words", "code", "hex", "id"] },
  plain: { near: [], given: [] },
};

function isConfirmed(context: CandidateContext, cell: Cell | undefined): boolean {
  const { look } = context.value;
  const convinces = ({ kind, given }: CueEvidence): boolean =>
    SECRET_LOOKS[kind].near.includes(look) || (given && SECRET_LOOKS[kind].given.includes(look));
  if (cell && isInHarmlessColumn(context, cell)) return false;
  if (cell && evidenceInColumn(context, cell).some(convinces)) return true;
  const sources =
    context.cues.length > 0 ? [evidenceBefore, evidenceAfter, evidenceAbove, evidenceInRecord] : [];
  return (
    sources.some((findEvidence) => findEvidence(context).some(convinces)) ||
    (needsNoCue(context.value) && !isHarmlessInContext(context))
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
    ...(takesWords && text.includes("\n")
      ? cells().flatMap((cell) => findPasswordInCell(text, cell, cues))
      : []),
    ...cues.flatMap((cue) => codesListedAfter(text, cue)),
  ];
  const judgesAll =
    takesWords ||
    cues.some(({ kind, end }) => kind === "login" && text.slice(end, end + 40).includes(" with "));
  const isWorthJudging = judgesAll ? undefined : cues.length > 0 ? mayBeSecret : mayNeedNoCue;
  if (isWorthJudging && !(isWorthJudging(text) && text.split(" ").some(isWorthJudging))) return spans;
  let last: Span | undefined;
  const publicBlocks = findPublicBlocks(text);
  for (const value of findSecretCandidates(text, isWorthJudging)) {
    if ((last && value.start < last.end) || findOverlap(publicBlocks, value)) continue;
    const known = findOverlap(placed, value);
    if (known) last = known.end === value.end ? value : undefined;
    if (known || (cues.length === 0 && !needsNoCue(value))) continue;
    if (value.text === text && introducesId(field)) continue;
    const cell = cellAround(cells(), value);
    if (!(last && continuesList(text, last, value)) && !isConfirmed(contextAround(text, cues, value), cell))
      continue;
    spans.push({ start: value.start, end: value.end });
    last = value;
  }
  return spans;
}
