import { type CheckResult, doctor, repairSetup } from "@whytrail/setup";
import type { Command } from "commander";
import { examples, workingDir } from "../command.ts";
import { INSTALLATION } from "../installation.ts";
import { paint, print, printable, printJson } from "../output.ts";
import { printChanges } from "../print-changes.ts";

const COLOURS = { ok: "green", warn: "yellow", fail: "red" } as const;
const TITLE_WIDTH = 16;

export function registerDoctor(program: Command): void {
  program
    .command("doctor")
    .summary("check that commits are being recorded")
    .description(
      "Check the hooks, recent commits, pending entries, history files and index. Exits 1 if a check fails.",
    )
    .option("--fix", "first mend what can be mended; makes no commit")
    .option("--json", "print the checks as JSON")
    .addHelpText("after", examples("whytrail doctor", "whytrail doctor --fix"))
    .action(async (options: { fix?: boolean; json?: boolean }, command: Command) => {
      const cwd = workingDir(command);
      const fixed = options.fix ? await repairSetup(cwd, INSTALLATION) : [];
      const checks = await doctor(cwd);
      const ok = checks.every((check) => check.status !== "fail");
      process.exitCode = ok ? 0 : 1;
      if (options.json) return printJson({ ok, checks, fixed });
      if (fixed.length > 0) print(paint("bold", "Mended:"));
      printChanges(fixed);
      for (const check of checks) printCheck(check);
    });
}

function printCheck({ status, title, summary, details = [], advice }: CheckResult): void {
  print(
    `${paint(COLOURS[status], status.padEnd(4))}  ${paint("bold", title.padEnd(TITLE_WIDTH))} ${printable(summary)}`,
  );
  const indent = " ".repeat(TITLE_WIDTH + 7);
  for (const detail of details) print(indent + paint("dim", detail));
  if (advice && status !== "ok") print(indent + printable(advice));
}
