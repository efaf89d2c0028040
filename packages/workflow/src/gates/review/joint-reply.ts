import { jsonReply, type ReplyForm, type Turn } from "@whytrail/engine";
import * as z from "zod/mini";
import { DATA_SIMULATOR } from "../../prompts/data-simulator.ts";
import type { Lens } from "../../prompts/lens.ts";
import {
  type Fixture,
  fixturesSchema,
  MAX_FINDINGS,
  type ReviewReply,
  reportedSchema,
  whyFixturesUnusable,
} from "./replies.ts";

export interface JointReview {
  findings: (ReviewReply["findings"][number] & { lens: string })[];
  summaries: Record<string, string>;
  fixtures?: Fixture[];
}

/** One call's answer for several lenses. It holds only while the files have the digest `content`. */
export interface JointResult {
  content: string;
  lenses: Lens[];
  turn: Turn<JointReview> & { ok: true };
}

/** Each lens has to be answered for by name, so that none passes because it was forgotten. */
export function jointReply(lenses: readonly Lens[]): ReplyForm<JointReview> {
  const keys = lenses.map(({ key }) => key);
  const shape = z.object({
    findings: z.array(z.extend(reportedSchema, { lens: z.enum(keys) })).check(z.maxLength(MAX_FINDINGS)),
    summaries: z.object(Object.fromEntries(keys.map((key) => [key, z.string()]))),
  });
  const form = jsonReply<JointReview>(
    lenses.includes(DATA_SIMULATOR) ? z.extend(shape, { fixtures: fixturesSchema }) : shape,
    whyUnusable,
    ({ findings }) =>
      keys.some((key) => !findings.some(({ lens, severity }) => lens === key && severity === "must-fix")),
  );
  const orders = [
    "The lenses:",
    ...lenses.map(({ key, checks }) => `## ${key}\n${checks}`),
    "Report each fault once, under the lens that fits it best. `summaries` has a summary for each lens. Always fill `examined`.",
  ];
  return { ...form, instructions: `${orders.join("\n\n")}\n${form.instructions}` };
}

function whyUnusable({ findings, summaries, fixtures }: JointReview): string | undefined {
  const blank = Object.keys(summaries).find((key) => !summaries[key]?.trim());
  if (blank) return `its summary of ${blank} is empty`;
  if (findings.some(({ text }) => !text.trim())) return "a finding has no text";
  return fixtures && whyFixturesUnusable(fixtures);
}
