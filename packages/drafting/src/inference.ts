import type { NoteInput } from "@whytrail/capture";
import { firstLetters } from "@whytrail/system/wording";
import * as z from "zod/mini";
import { COMMIT_TYPES } from "./message.ts";

const MAX_DECISIONS = 5;
const MAX_BUGS = 3;
const MAX_ITEMS = 5;
const MAX_CHARACTERS = 1000;

const text = z.string();
/** A model that is told to leave a field empty often leaves it out. */
const textIfKnown = z._default(text, "");

export const inferenceSchema = z.object({
  decisions: z.array(
    z.object({
      title: text,
      rationale: textIfKnown,
      rejected_alternatives: z.optional(z.array(z.object({ option: text, reason: textIfKnown }))),
      tradeoffs: z.optional(z.array(text)),
    }),
  ),
  bugs: z.array(z.object({ symptom: text, root_cause: textIfKnown, fix: text, lesson: z.optional(text) })),
});

export const draftSchema = z.object({
  type: z.enum(COMMIT_TYPES),
  scope: textIfKnown,
  subject: text,
  motive: textIfKnown,
  impact: textIfKnown,
  ...inferenceSchema.shape,
});

export type Inference = z.infer<typeof inferenceSchema>;

/** One line of limited length. Redact the text first: a cut can leave a secret unrecognisable. */
export function shortenField(value = ""): string {
  return firstLetters(value.replace(/\s+/g, " ").trim(), MAX_CHARACTERS);
}

/** A note for each decision and each bug, marked as a model's. */
export function inferenceToNotes({ decisions, bugs }: Inference): NoteInput[] {
  const hasWords = (value: string): boolean => /[\p{L}\p{N}]/u.test(value);
  const decided = decisions.filter(({ title }) => hasWords(title)).slice(0, MAX_DECISIONS);
  const fixed = bugs.filter(({ symptom }) => hasWords(symptom)).slice(0, MAX_BUGS);
  return [
    ...decided.map(({ title, rationale, rejected_alternatives = [], tradeoffs = [] }) => ({
      decision: shortenField(title),
      reason: shortenField(rationale),
      rejected: rejected_alternatives
        .filter(({ option }) => hasWords(option))
        .slice(0, MAX_ITEMS)
        .map(({ option, reason }) =>
          [option.replaceAll("|", "/"), reason].map(shortenField).filter(Boolean).join(" | "),
        ),
      tradeoffs: tradeoffs.slice(0, MAX_ITEMS).map(shortenField),
    })),
    ...fixed.map(({ symptom, root_cause, fix, lesson }) => ({
      bug: shortenField(symptom),
      cause: shortenField(root_cause),
      fix: shortenField(fix),
      lesson: shortenField(lesson),
    })),
  ].map((note) => ({ ...note, source: "model" }));
}
