import { introducesId, introducesOwner } from "../judge/labels.ts";
import { isSecretName } from "../places/cues.ts";
import { lastSpansWithin, lineBefore } from "../scan.ts";
import { type CandidateContext, type CueEvidence, kindOfGroup, linesAbove } from "./context.ts";

const REACH = 500;
const FIELD = /([\w.-]{1,60})\\?["']?(?: {0,20}[:=]>? {0,20}| {2,40}|>| )\\?["']?$/;
/** A field that says nothing of what it holds. */
const GENERIC_FIELD =
  /^-{0,2}(?:(?:parameter|plaintext|string|secret|raw|new|current|default)?[_-]?(?:value|val|string)|data|text|plaintext|content|payload|result|raw|computed|default|body|current|previous|old|new|wert|valeur|valor)$/i;
const NAMING_FIELD =
  /(?:name|key|id|type|kind|label|title|path|purpose|arn|variable|output|resource|field)\\?["']?(?: {0,20}[:=>]| ) {0,20}\\?["']?[\w/:. -]{0,80}$/i;
const MARKED_SECRET =
  /SecureString|CONCEALED|\b(?:sensitive|masked|secret|secured?|is_?secret)"?\s{0,9}[:=] ?true|kind"?: ?"?Secret\b/i;
/** Where one item of a list ends and the next starts. */
const NEXT_RECORD = /\},?\s{0,40}\{|\n\s{0,40}- |\n---|\n\r?\n|\/>/g;

/** The part of the text that is the same record as the value. */
function recordAround({ text, value }: CandidateContext): { start: number; end: number } {
  const from = Math.max(0, value.start - REACH);
  const opening = [...text.slice(from, value.start).matchAll(NEXT_RECORD)].at(-1);
  const closing = text.slice(value.end, value.end + REACH).search(NEXT_RECORD);
  return { start: from + (opening?.index ?? 0), end: value.end + (closing < 0 ? REACH : closing) };
}

/** The record's name or type, for a field such as `Value`: `{"Name": "/db/password", "Value": …}`. */
function evidenceInSiblings(context: CandidateContext): CueEvidence[] {
  const { text, cues } = context;
  const record = recordAround(context);
  const named = lastSpansWithin(cues, record, 8).filter(
    (cue) =>
      (isSecretName(cue) || cue.kind === "factor") &&
      !/^key$/i.test(cue.text) &&
      (NAMING_FIELD.test(lineBefore(text, cue.start, 120)) ||
        /^"?(?:: ?\{| \{|:\r?\n)/.test(text.slice(cue.end, cue.end + 4))),
  );
  const evidence = named.map((cue): CueEvidence => ({ kind: kindOfGroup(cue), given: true }));
  return MARKED_SECRET.test(text.slice(record.start, record.end))
    ? [...evidence, { kind: "password", given: true }]
    : evidence;
}

const indentOf = (line: string): number => line.search(/[^\s+-]|$/);

/** The key that the value's line is nested under: `passwords:`, or the `data:` of a Kubernetes secret. */
function evidenceInParent(context: CandidateContext): CueEvidence[] {
  const { text, cues, value, before } = context;
  const parent = linesAbove(context, 12).find(
    (line) => indentOf(line.text) < indentOf(before) || /^\[[\w. -]+\]$/.test(line.text),
  );
  const line = parent?.text ?? "";
  if (/\b(?:stringD|d)ata"?:/.test(line + before)) {
    const around = text.slice(Math.max(0, value.start - 4 * REACH), value.end + 4 * REACH);
    const kinds = around.match(/kind"?: ?"?\w+|lease_duration|type: Opaque/g) ?? [];
    if (kinds.some((kind) => /\bSecret$|lease|Opaque/.test(kind))) return [{ kind: "password", given: true }];
  }
  if (!parent || !/^\W*[\w.-]+\W{1,6}$/.test(line)) return [];
  return lastSpansWithin(cues, parent, 2)
    .filter((cue) => isSecretName(cue) || cue.kind === "factor")
    .map((cue) => ({
      kind: kindOfGroup(cue),
      given:
        /s$/i.test(cue.text) && value.look !== "digits" && value.look !== "words" && value.look !== "weak",
    }));
}

/** What a secret store's JSON or YAML says of a value whose own field says nothing. */
export function evidenceInRecord(context: CandidateContext): CueEvidence[] {
  const field = FIELD.exec(context.before)?.[1];
  if (field === undefined) return /^\s*(?:- )?["']?$/.test(context.before) ? evidenceInParent(context) : [];
  if (GENERIC_FIELD.test(field)) return [...evidenceInSiblings(context), ...evidenceInParent(context)];
  const isAddress = /ur[li]$/i.test(field);
  return introducesId(field) ||
    (introducesOwner(field, "id") && !isAddress && !/^(?:db|database)$/i.test(field)) ||
    !/[:=] *["']?$/.test(context.before)
    ? []
    : evidenceInParent(context);
}
