import { DECISION_GUIDE, jsonReply, type ReplyForm } from "@whytrail/engine";
import * as z from "zod/mini";
import { decisionsSchema, pointSchema, responseSchema, rulingSchema, verdictSchema } from "./schema.ts";

const MAX_POINTS = 50;

const critiqueSchema = z.object({
  rulings: z._default(z.array(rulingSchema), []),
  points: z
    .array(z.extend(z.omit(pointSchema, { id: true }), { location: z._default(z.string(), "") }))
    .check(z.maxLength(MAX_POINTS)),
  summary: z.string(),
  verdict: verdictSchema,
  decisions: decisionsSchema,
});

const defenceSchema = z.object({
  answers: z.array(responseSchema),
  position: z._default(z.string(), ""),
  conclusion: z.string(),
  decisions: decisionsSchema,
});

export type Critique = z.infer<typeof critiqueSchema>;
export type Defence = z.infer<typeof defenceSchema>;

/** Models write "p1", "1" and "#P1" for P1. */
export const pointId = (given: string): string => `P${given.trim().replace(/^#?p?-?/i, "")}`;

function whyRepeated(list: readonly { id: string }[]): string | undefined {
  const ids = list.map(({ id }) => pointId(id));
  const id = ids.find((one, at) => ids.indexOf(one) !== at);
  return id && `it answers ${id} twice`;
}

function whyCritiqueUnusable({ summary, points, rulings }: Critique): string | undefined {
  if (!summary.trim()) return "its summary is empty";
  return points.some(({ title }) => !title.trim()) ? "a point has no title" : whyRepeated(rulings);
}

const NO_CHATTER =
  "A decision is a lasting choice between ways of doing something. A mended slip, a review's point and a verdict are none, so give an empty list when there is no such choice.";

/** Asks for decisions in the reply's form and not in the role, whose prompt a project can replace. */
function withDecisions<T>(which: string, form: ReplyForm<T>): ReplyForm<T> {
  return { ...form, instructions: `${which} ${NO_CHATTER} ${DECISION_GUIDE}\n${form.instructions}` };
}

export const CRITIQUE = withDecisions(
  "With APPROVE, give the `decisions` that you approve, unless the summary has the author's.",
  jsonReply(critiqueSchema, whyCritiqueUnusable, ({ verdict }) => verdict === "APPROVE"),
);

export const DEFENCE = withDecisions(
  "Give all the `decisions` of your position as it now stands.",
  jsonReply(defenceSchema, ({ answers }) => {
    const bare = answers.find(({ stance, reason }) => stance !== "accept" && !reason.trim());
    return bare ? `it gives no reason to ${bare.stance} ${pointId(bare.id)}` : whyRepeated(answers);
  }),
);
