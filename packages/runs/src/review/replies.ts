import * as z from "zod/mini";
import { jsonReply, type ReplyForm } from "../prompt/reply.ts";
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

const SPELLINGS: Record<string, (word: string) => string> = {
  verdict: (word) => word.toUpperCase().replace(/[ -]/g, "_"),
  severity: (word) => word.toLowerCase().replace(/[ _]/g, "-"),
  ruling: (word) => word.toLowerCase(),
  stance: (word) => word.toLowerCase(),
};

/** Models write null for nothing, a number for an id, and "Must fix" for must-fix. The meaning is never guessed. */
function respell(key: string, value: unknown): unknown {
  if (key === "id" && typeof value === "number") return String(value);
  const spell = Object.hasOwn(SPELLINGS, key) ? SPELLINGS[key] : undefined;
  return spell && typeof value === "string" ? spell(value.trim()) : (value ?? undefined);
}

export function tolerantReply<T>(
  shape: z.ZodMiniType<T>,
  check: (value: T) => string | undefined,
): ReplyForm<T> {
  const form = jsonReply(shape, check);
  const respelled = (json: unknown): unknown => json && JSON.parse(JSON.stringify(json), respell);
  return { ...form, read: (reply) => form.read({ ...reply, json: respelled(reply.json) }) };
}

export const CRITIQUE = tolerantReply(critiqueSchema, ({ summary, points, rulings }) => {
  if (!summary.trim()) return "its summary is empty";
  return points.some(({ title }) => !title.trim()) ? "a point has no title" : twice(rulings);
});

export const DEFENCE = tolerantReply(defenceSchema, ({ answers }) => {
  const bare = answers.find(({ stance, reason }) => stance !== "accept" && !reason.trim());
  return bare ? `it gives no reason to ${bare.stance} ${pointId(bare.id)}` : twice(answers);
});
