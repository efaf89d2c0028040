import type { Choice, ConversationEvent } from "../transcript-types.ts";
import { type Fields, objects, text } from "./json.ts";

/** Models behind a proxy write their thinking into the reply, some without the opening tag. */
const THINKING = /<(think|thinking|thought)>[\s\S]*?(?:<\/\1>|$)/g;
const UP_TO_THINKING_END = /^[\s\S]*<\/(?:think|thinking|thought)>/;

export const withoutThinking = (words: string): string =>
  words.replace(THINKING, "").replace(UP_TO_THINKING_END, "");

export function written(kind: "said" | "plan", words: string): ConversationEvent[] {
  const kept = withoutThinking(words).trim();
  return kept ? [{ kind, text: kept }] : [];
}

export function timed(events: ConversationEvent[], timestamp: unknown): ConversationEvent[] {
  const at = events.length > 0 ? Date.parse(text(timestamp)) : Number.NaN;
  if (!Number.isNaN(at)) for (const event of events) event.at = at;
  return events;
}

/** A rewind takes words back. The edits and commits were made all the same, and may still be there. */
export const withoutWords = (events: ConversationEvent[]): ConversationEvent[] =>
  events.filter(({ kind }) => kind === "edit" || kind === "committed");

/** Several picks come joined by ", ", which a label may hold too. What is no label is left as the last answer. */
function splitAnswer(answer: string, labels: string[]): string[] {
  const longestFirst = labels.toSorted((a, b) => b.length - a.length);
  const answers: string[] = [];
  let rest = answer;
  while (!labels.includes(rest) && answers.length < labels.length) {
    const label = longestFirst.find((label) => rest.startsWith(`${label}, `));
    if (label === undefined) break;
    answers.push(label);
    rest = rest.slice(label.length + 2);
  }
  return [...answers, rest];
}

const MAX_OPTIONS = 32;

/** All the text comes from the agent's question. The answer only selects, and gives nothing if any of it was typed. */
export function choice(asked: Fields, answer: unknown): Choice[] {
  const options = objects(asked.options)
    .map((option) => ({ label: text(option.label), description: text(option.description) }))
    .filter(({ label }) => label);
  if (options.length > MAX_OPTIONS) return [];
  const labels = options.map(({ label }) => label);
  const answers = Array.isArray(answer) ? answer.map(text) : splitAnswer(text(answer), labels);
  const question = text(asked.question);
  if (!question || answers.length === 0 || !answers.every((label) => labels.includes(label))) return [];
  const picked = options.filter(({ label }) => answers.includes(label));
  return [{ kind: "choice", question, picked, passedOver: options.filter((one) => !picked.includes(one)) }];
}
