// The memory of a process that runs a command which hangs or prints 1 GB: npm run bench -- commands
import { execFileSync } from "node:child_process";
import { createRedactor } from "@whytrail/redact";
import { createSandbox } from "@whytrail/testing";
import { executeCommand } from "../packages/workspace/src/commands/execute.ts";

const TARGET_MB = 200;
const GIGABYTE = "head -c 1000000000";
const CASES: Record<string, { command: string; ending: string; timeoutMs?: number }> = {
  "prints nothing": { command: "true", ending: "exited" },
  hangs: { command: "sleep 600", ending: "timeout", timeoutMs: 1000 },
  "1 GB of short lines": { command: `yes | ${GIGABYTE}`, ending: "flooded" },
  "1 GB in one line": { command: `${GIGABYTE} /dev/zero | tr '\\0' x`, ending: "flooded" },
  "60 MB, then exits": { command: "yes 'a line of a log' | head -c 60000000", ending: "exited" },
};

async function weigh({ command, ending, timeoutMs }: (typeof CASES)[string]): Promise<void> {
  const { dir, env, remove } = createSandbox();
  const setting = { home: { env }, roster: { keyVariables: [] }, redactor: createRedactor() };
  const result = await executeCommand(setting, command, { cwd: dir, timeoutMs }).finally(remove);
  if (result.ending !== ending) throw new Error(`${command} ended as ${result.ending}.`);
  const peak = Math.round((process.resourceUsage().maxRSS * 1024) / 1e6);
  console.log(JSON.stringify({ ending, "characters kept": result.output.length, "peak MB": peak }));
  if (peak >= TARGET_MB) throw new Error(`${command} took ${peak} MB.`);
}

// A process for each, since a peak never falls.
const only = CASES[process.argv[2] ?? ""];
if (only) await weigh(only);
else {
  const alone = (name: string): unknown =>
    JSON.parse(execFileSync(process.execPath, [...process.execArgv, import.meta.filename, name]).toString());
  console.table(Object.fromEntries(Object.keys(CASES).map((name) => [name, alone(name)])));
}
