import * as z from "zod/mini";
import { jsonReply } from "../prompt/reply.ts";
import { pointSchema, responseSchema, rulingSchema, verdictSchema } from "./schema.ts";

const MAX_POINTS = 50;

const critiqueSchema = z.object({
  rulings: z._default(z.array(rulingSchema), []),
  points: z
    .array(z.extend(z.omit(pointSchema, { id: true }), { location: z._default(z.string(), "") }))
    .check(z.maxLength(MAX_POINTS)),
  summary: z.string(),
  verdict: verdictSchema,
});

const defenceSchema = z.object({
  answers: z.array(responseSchema),
  position: z._default(z.string(), ""),
  conclusion: z.string(),
});

export type Critique = z.infer<typeof critiqueSchema>;
export type Defence = z.infer<typeof defenceSchema>;

/** Models write "p1", "1" and "#P1" for P1. */
export const pointId = (given: string): string => `P${given.trim().replace(/^#?p?-?/i, "")}`;

function twice(list: readonly { id: string }[]): string | undefined {
  const ids = list.map(({ id }) => pointId(id));
  const id = ids.find((one, at) => ids.indexOf(one) !== at);
  return id && `it answers ${id} twice`;
}

function critiqueProblem({ summary, points, rulings }: Critique): string | undefined {
  if (!summary.trim()) return "its summary is empty";
  return points.some(({ title }) => !title.trim()) ? "a point has no title" : twice(rulings);
}

export const CRITIQUE = jsonReply(critiqueSchema, critiqueProblem, ({ verdict }) => verdict === "APPROVE");

export const DEFENCE = jsonReply(defenceSchema, ({ answers }) => {
  const bare = answers.find(({ stance, reason }) => stance !== "accept" && !reason.trim());
  return bare ? `it gives no reason to ${bare.stance} ${pointId(bare.id)}` : twice(answers);
});
