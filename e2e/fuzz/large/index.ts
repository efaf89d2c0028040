// Stated limits that cost too much for `npm test`. `npm run bench -- fuzz limit:` tries each from both sides.
import { ANSWERS } from "./answers.ts";
import { COPIES } from "./copies.ts";
import { DASHBOARD } from "./dashboard.ts";
import { ENTRIES } from "./entries.ts";
import { EXTRACTION } from "./extraction.ts";
import { IMPORTS } from "./imports.ts";
import type { Limit } from "./limit.ts";
import { PROMPTS } from "./prompts.ts";
import { RECALL } from "./recall.ts";
import { SEARCH } from "./search.ts";
import { STREAMS } from "./streams.ts";

export const LARGE_LIMITS: Limit[] = [
  ...ENTRIES,
  ...STREAMS,
  ...COPIES,
  ...EXTRACTION,
  ...RECALL,
  ...ANSWERS,
  ...DASHBOARD,
  ...PROMPTS,
  ...IMPORTS,
  ...SEARCH,
];

export async function faultsOf([, limit, attempt, words]: Limit): Promise<string[]> {
  const [at, past] = [await attempt(limit), await attempt(limit + 1)];
  const isTold = words ? String(past).includes(words) : past === true;
  return [
    ...(at ? [`falls short at the limit: ${at}`] : []),
    ...(isTold ? [] : [`one past the limit: ${past || "all is taken"}`]),
  ];
}
