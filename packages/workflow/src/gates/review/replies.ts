import { hasNoMustFix, jsonReply } from "@whytrail/engine";
import { isDeeperThan } from "@whytrail/history";
import * as z from "zod/mini";
import { gateFindingSchema } from "../../schema.ts";

export const MAX_FINDINGS = 50;
const MAX_FIXTURES = 20;

export const reportedSchema = z.omit(gateFindingSchema, { by: true });

const reviewSchema = z.object({
  findings: z.array(reportedSchema).check(z.maxLength(MAX_FINDINGS)),
  summary: z.string(),
});

const planReviewSchema = z.extend(reviewSchema, { complexity: z.enum(["L1", "L2"]) });

const fixtureSchema = z.object({
  name: z.string(),
  /** JSON as text, since strict structured output allows no value of unknown shape. */
  json: z.string(),
  expected: z.string(),
  walkthrough: z.string(),
  holds: z.boolean(),
});

export const fixturesSchema = z.array(fixtureSchema).check(z.maxLength(MAX_FIXTURES));

const simulationSchema = z.extend(reviewSchema, { fixtures: fixturesSchema });

export type ReviewReply = z.infer<typeof reviewSchema>;
export type Fixture = z.infer<typeof fixtureSchema>;

function whyBlank({ summary, findings }: ReviewReply): string | undefined {
  if (!summary.trim()) return "its summary is empty";
  return findings.some(({ text }) => !text.trim()) ? "a finding has no text" : undefined;
}

const MAX_FIXTURE_CHARACTERS = 20_000;

const MAX_DEPTH = 32;

const holdsData = (value: unknown): boolean =>
  typeof value === "object" && value !== null && Object.keys(value).length > 0;

export function whyFixtureUnusable(
  { name, json, expected, walkthrough }: Fixture,
  at: number,
): string | undefined {
  const which = `fixture ${at + 1}`;
  if (![name, expected, walkthrough].every((text) => text.trim()))
    return `${which} lacks its name, what is expected or its walkthrough`;
  if (json.length > MAX_FIXTURE_CHARACTERS) return `${which} is over ${MAX_FIXTURE_CHARACTERS} characters`;
  try {
    const data: unknown = JSON.parse(json);
    if (isDeeperThan(data, MAX_DEPTH)) return `${which} is nested over ${MAX_DEPTH} levels deep`;
    if (holdsData(data)) return undefined;
    return `${which} holds no data. Give an object that names each input, such as {"items": []}`;
  } catch {
    return `the json of ${which} is not valid JSON`;
  }
}

export const whyFixturesUnusable = (fixtures: readonly Fixture[]): string | undefined =>
  fixtures.length === 0 ? "it has no fixture" : fixtures.map(whyFixtureUnusable).find(Boolean);

export const earlierFixtures = (fixtures: readonly Fixture[]): Record<string, string> => ({
  "Earlier fixtures": fixtures
    .map(({ name, json, expected }) => JSON.stringify({ name, json, expected }))
    .join("\n"),
});

export const REVIEW = jsonReply(reviewSchema, whyBlank, hasNoMustFix);
export const PLAN_REVIEW = jsonReply(planReviewSchema, whyBlank, hasNoMustFix);

export const SIMULATION = jsonReply(
  simulationSchema,
  (reply) => whyFixturesUnusable(reply.fixtures) ?? whyBlank(reply),
  (reply) => hasNoMustFix(reply) && reply.fixtures.every(({ holds }) => holds),
);
