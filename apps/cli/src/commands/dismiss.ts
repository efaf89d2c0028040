import { addVerdict, dismissConflict } from "@whytrail/capture";
import { findRepo, type Repo } from "@whytrail/git";
import type { Verdict } from "@whytrail/history";
import { type CheckTarget, checkChange, findDecision, type Ruling, takeBackVerdicts } from "@whytrail/search";
import { UserError } from "@whytrail/system";
import { type Command, Option } from "commander";
import { examples, workingDir } from "../command.ts";
import { pathInRepo } from "../entries/repo-path.ts";
import { count } from "../output.ts";
import { report, SHARED, type VerdictOptions, verdictCommand } from "../verdicts/report.ts";

type Options = VerdictOptions & Pick<CheckTarget, "staged" | "base">;

export function registerDismiss(program: Command): void {
  verdictCommand(program, "dismiss")
    .summary("say that a conflict is none")
    .description(
      "Say that what `whytrail check` shows against a decision is no conflict. The decision stays in force.",
    )
    .argument("[file]", "only the conflicts in this file")
    .addOption(new Option("--staged", "the conflicts in what is staged").conflicts("base"))
    .option("--base <base>", "the conflicts in the commits since the branch forked from this one")
    .addHelpText(
      "after",
      examples(
        "whytrail dismiss 4be1f07a.9c2e",
        "whytrail dismiss 4be1f07a.9c2e scripts/export.js --base main",
      ),
    )
    .action(async (ref: string, file: string | undefined, options: Options, command: Command) => {
      const cwd = workingDir(command);
      const repo = await findRepo(cwd);
      const path = file === undefined ? undefined : await pathInRepo(cwd, file.replace(/:\d+$/, ""));
      const ruling = options.undo
        ? await takeBackVerdicts(repo, ref, "dismissed", path)
        : await dismiss(repo, ref, path, options);
      const places = [...new Set(ruling.verdicts.map((verdict) => verdict.path))].join(", ");
      report(
        ruling,
        options,
        (name) =>
          `Dismissed ${count(ruling.verdicts.length, "conflict")} with ${name}, in ${places}. ${SHARED}`,
      );
    });
}

/** The conflicts of the change or, when it has none, those that were committed. */
async function dismiss(repo: Repo, ref: string, path: string | undefined, options: Options): Promise<Ruling> {
  const { staged, base, reason } = options;
  const { decision, doubts } = await findDecision(repo, ref);
  const isThere = (place: { path: string }): boolean => path === undefined || place.path === path;
  const conflicts = (await checkChange(repo, { staged, base })).filter(
    (conflict) => conflict.decision_id === decision.id && isThere(conflict),
  );
  const verdicts: Verdict[] = [];
  for (const conflict of conflicts) verdicts.push(await dismissConflict(repo, conflict, reason));
  for (const doubt of conflicts.length > 0 || staged || base ? [] : doubts.filter(isThere)) {
    const ruling = { decision: decision.id, covers: [doubt.print], path: doubt.path, reason };
    verdicts.push(await addVerdict(repo, { verdict: "dismissed", ...ruling }));
  }
  if (verdicts.length > 0) return { decision, verdicts };
  throw new UserError(
    `That decision has no conflict${path === undefined ? "" : " in that file"} to dismiss. \`whytrail check\` shows them.`,
  );
}
