import { introducesId, introducesOwner, mentionsDigest } from "../judge/labels.ts";
import { looksMachineMade } from "../judge/randomness.ts";
import { isSecretValue } from "../judge/secret-value.ts";
import type { Cue } from "../places/cues.ts";
import { lastSpansWithin } from "../scan.ts";
import type { Span } from "../span.ts";
import { type CandidateContext, type CueEvidence, cuesIn, kindOfGroup, staysOnTopic } from "./context.ts";
import { type Cell, cellAround } from "./tables.ts";

/** Whether the value fills a cell whose header says that it is an id, a digest or a name. */
export function isInHarmlessColumn({ text, value }: CandidateContext, cell: Cell): boolean {
  const header = text.slice(cell.header.start, cell.header.end);
  if (!/^\W*$/.test(text.slice(cell.start, value.start))) return false;
  return introducesId(header) || mentionsDigest(header) || introducesOwner(header, "id");
}

/** Whether a value beside a secret's name is hex in a column of digests or commits, as `fly secrets list` prints. */
export function isListedDigest(text: string, value: Span, cells: () => readonly Cell[]): boolean {
  const cell = /^[\da-f]{7,128}$/.test(text.slice(value.start, value.end)) && cellAround(cells(), value);
  const header = cell ? text.slice(cell.header.start, cell.header.end) : "";
  return header !== "" && (mentionsDigest(header) || /^\W*(?:commit|revision)\W*$/i.test(header));
}

/** Cues in the header of the value's column. The cell may hold a user name too. */
export function evidenceInColumn(context: CandidateContext, cell: Cell): CueEvidence[] {
  const { text, value } = context;
  const fills =
    /^\W*(?:[\w.@-]+(?: \/ |:))?$/.test(text.slice(cell.start, value.start)) &&
    /^\W*(?:$|\(|\/t)/.test(text.slice(value.end, cell.end));
  return cuesIn(context, cell.header)
    .filter((cue) => staysOnTopic(cue, text.slice(cue.end, cell.header.end).replace(/^ \w+ed\b/, " date")))
    .map((cue) => ({ kind: kindOfGroup(cue), given: fills && cue.kind !== "login" }));
}

/** Under the header "password", a cell may hold any sign, or be a plain word. */
export function findPasswordInCell(text: string, cell: Cell, cues: readonly Cue[]): Span[] {
  const [name] = lastSpansWithin(cues, cell.header, 1);
  if (
    name?.kind !== "password" ||
    /pin$/i.test(name.text) ||
    !/^\W*$/.test(text.slice(name.end, cell.header.end))
  )
    return [];
  const [, lead = "", , value = ""] =
    /^(\s*(["'`]?))(\S+)\2\s*$/.exec(text.slice(cell.start, cell.end)) ?? [];
  // Between commas, a plain word is the next in a list of variables, and a sign is part of the code.
  const isFramed =
    /[|│\t]/.test(text.charAt(cell.start - 1)) && !name.foreign && name.start - cell.header.start < 4;
  const start = cell.start + lead.length;
  const isMade = /^[A-Za-z\d]+$/.test(value) && looksMachineMade(value, 10);
  return (isFramed || isMade) && isSecretValue(value, { name: name.text, kind: "password", form: "line" })
    ? [{ start, end: start + value.length }]
    : [];
}
