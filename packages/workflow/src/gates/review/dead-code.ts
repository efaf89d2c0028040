import { join } from "node:path";
import { findProgram } from "@whytrail/system";
import type { Work } from "../../gate.ts";

const TOOLS = [
  { name: "fallow", options: "--no-cache" },
  { name: "knip", options: "--no-progress" },
];

export interface DeadCodeTool {
  /** Runs it, and gives what it printed. It exits with 1 when it finds something, so that is no failure. */
  report(work: Work): Promise<string | undefined>;
  /** For the gate's reason. */
  note: string;
}

/** The project's own copy comes first. Nothing is ever downloaded. */
function installedCommand({ run }: Work): string | null {
  const own = TOOLS.find(({ name }) =>
    findProgram(join(run.cwd, "node_modules", ".bin", name), run.home.env),
  );
  if (own) return `node_modules/.bin/${own.name} ${own.options}`;
  const shared = TOOLS.find(({ name }) => findProgram(name, run.home.env));
  return shared ? `${shared.name} ${shared.options}` : null;
}

/** It may ask the user, so it comes before the reviewers start. */
export async function deadCodeTool(gateWork: Work): Promise<DeadCodeTool> {
  const without = (note: string): DeadCodeTool => ({ report: async () => undefined, note });
  const command = await gateWork.step("dead-code-tool", () => installedCommand(gateWork));
  if (!command) return without("");
  const approval = await gateWork.approve([{ command, purpose: "find dead and duplicate code" }]);
  if (!approval.ok) return without(`Dead code was judged without a tool. ${approval.reason}`);
  return {
    note: "",
    async report(work) {
      const { output, problem, exit_code } = await work.command("dead-code", command);
      return `$ ${command}\n${output}\n${problem ?? `It exited with ${exit_code}.`}`;
    },
  };
}
