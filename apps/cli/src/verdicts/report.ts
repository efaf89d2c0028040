import type { Ruling } from "@whytrail/search";
import { shortRef } from "@whytrail/search/answer";
import { excerpt } from "@whytrail/system/wording";
import type { Command } from "commander";
import { print, printable, printJson } from "../output.ts";

const LONGEST_TITLE = 100;

export const SHARED = "Your next commit shares that, and so does `whytrail flush`.";

export interface VerdictOptions {
  reason?: string;
  undo?: boolean;
  json?: boolean;
}

/** What `confirm`, `retire` and `dismiss` have in common. */
export function verdictCommand(program: Command, name: string): Command {
  return program
    .command(name)
    .argument("<ref>", "the decision, such as 4be1f07a.9c2e, or an entry or a commit that has only one")
    .option("--reason <text>", "why, for those who come later")
    .option("--undo", "take it back")
    .option("--json", "print the result as JSON");
}

/** `say` is given the decision's name, and whether anything changed. */
export function report(
  { decision, verdicts }: Ruling,
  { json, undo }: VerdictOptions,
  say: (name: string, hasChanged: boolean) => string,
): void {
  const name = `${shortRef(decision.id)} "${excerpt(decision.title, LONGEST_TITLE)}"`;
  const hasChanged = verdicts.length > 0;
  if (json) printJson({ decision_id: decision.id, decision: decision.title, verdicts });
  else if (!undo) print(printable(say(name, hasChanged)));
  else
    print(printable(hasChanged ? `Taken back for ${name}.` : `There is nothing to take back for ${name}.`));
}
