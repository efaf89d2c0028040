import { supersedeDecision } from "@whytrail/capture";
import { findRepo } from "@whytrail/git";
import { checkChange } from "@whytrail/search";
import { shortRef } from "@whytrail/search/answer";
import { UserError } from "@whytrail/system";
import type { Command } from "commander";
import { examples, workingDir } from "../command.ts";
import { refreshIndex } from "../entries/refresh-index.ts";
import { describeSuperseded, findSuperseded } from "../entries/superseded.ts";
import { saysNothing } from "../notes/no-answer.ts";
import { count, print, printable, printJson, tell } from "../output.ts";

export function registerSupersede(program: Command): void {
  program
    .command("supersede")
    .summary("replace a decision with a new one")
    .description(
      "Replace a decision at once. The rest of its entry stands. Nothing is committed: a later commit stores the new decision.",
    )
    .argument("<ref>", "the decision, as `check` or `why` names it; or its entry's id or commit")
    .argument("<decision...>", 'what is decided instead, and "because" why')
    .option("--reason <text>", "why, if the decision does not say")
    .option("--json", "print the new entry as JSON")
    .addHelpText(
      "after",
      examples('whytrail supersede 5c1e09aa.3f2a "Keep sessions in Redis, because we now run four servers"'),
    )
    .action(supersede);
}

async function supersede(
  ref: string,
  words: string[],
  { reason, json }: { reason?: string; json?: boolean },
  command: Command,
): Promise<void> {
  const said = { decision: words.join(" "), reason };
  if (saysNothing({ decision: said.decision })) command.error("error: say what is decided instead, and why");
  const repo = await findRepo(workingDir(command));
  const old = await findSuperseded(repo, ref, said);
  const [first] = old.decisions;
  if (first && old.decisions.every(({ status }) => status === "superseded") && first.replaced_by.length > 0) {
    const by = first.replaced_by.map(shortRef).join(", ");
    throw new UserError(`That decision is superseded already, by ${by}. Supersede that one instead.`);
  }
  const files = [...new Set(old.decisions.flatMap((one) => one.files ?? old.entry.changes.files))];
  const conflicts = await checkChange(repo, {}, { partial: true });
  const work = conflicts.flatMap(({ decision_id, path }) => (old.refs.includes(decision_id) ? path : []));
  const { entry, waitsFor } = await supersedeDecision(repo, old.refs, { ...said, files, work });
  await refreshIndex(repo);
  if (json) return printJson([entry]);
  const [path, ...others] = waitsFor;
  const more = others.length > 0 ? ` or ${count(others.length, "other file")}` : "";
  print(describeSuperseded(old));
  print(
    path
      ? printable(`It counts from now on. The commit of ${path}${more} stores the new decision.`)
      : "It counts from now on. Your next commit stores it, as does `whytrail flush`.",
  );
  if (!entry.decisions[0]?.rationale)
    tell('The new decision has no reason. Next time, add one after "because".');
}
