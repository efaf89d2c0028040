import type { Question, RunAnswer } from "@whytrail/engine";
import { printable, tell } from "../output.ts";

export const canAsk = (): boolean => Boolean(process.stdin.isTTY && process.stderr.isTTY);

/** Asks on the terminal. Undefined when the user leaves the question open. */
export async function askRunQuestion({ text, detail, choices }: Question): Promise<RunAnswer | undefined> {
  const prompts = await import("@clack/prompts");
  const output = process.stderr;
  if (detail) tell(`\n${detail}\n`);
  const options = choices.map(({ value, label }) => ({ value, label: printable(label) }));
  const choice = await prompts.select({ message: printable(text), options, output });
  if (typeof choice !== "string") return undefined;
  const asksFor = choices.find(({ value }) => value === choice)?.asks_for;
  if (!asksFor) return { choice };
  const validate = (words = "") => (words.trim() ? undefined : "This answer needs words.");
  const words = await prompts.text({ message: printable(asksFor), validate, output });
  return typeof words === "string" ? { choice, text: words } : undefined;
}
