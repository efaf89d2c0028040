import { existsSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type AgentScript, shellScript } from "./agent-script.ts";
import type { Sandbox } from "./repo.ts";

export type { AgentScript } from "./agent-script.ts";

const PATIENCE_MS = 120_000;

export interface RecordedCall {
  agent: string;
  step: string;
  /** Counted from 1, for each agent and step. */
  number: number;
  access: string;
  pid: number;
  cwd: string;
  prompt: string;
}

export interface ScriptedAgents {
  /** The calls that have begun, oldest first: all, or those of one step. */
  calls(step?: string): RecordedCall[];
  /** Resolves with the `count`th call of a step once it has begun. */
  waitForCall(step: string, count?: number): Promise<RecordedCall>;
  /** Lets the replies with this `hold` go on, now and later. */
  release(hold: string): void;
}

/**
 * Replaces the sandbox's user config with `command` agents that follow scripts. `settings` are further keys of that
 * config, such as `fallback`; `retryDelayMs` is 0 unless given.
 *
 *     scriptAgents(repo.sandbox, { codex: { propose: [{ exit: 1 }, "PROPOSE: a queue"] }, gemini: { "*": "LGTM" } });
 */
export function scriptAgents(
  sandbox: Pick<Sandbox, "dir" | "env">,
  scripts: Record<string, AgentScript>,
  settings: Record<string, unknown> = {},
): ScriptedAgents {
  const folder = mkdtempSync(join(sandbox.dir, "agents-"));
  const agents = Object.entries(scripts).map(([name, script]) => {
    const file = join(folder, `${name}.sh`);
    writeFileSync(file, shellScript(name, script));
    return [name, { kind: "command", argv: ["sh", file, folder] }];
  });
  const configFolder = join(sandbox.env.XDG_CONFIG_HOME ?? sandbox.dir, "whytrail");
  mkdirSync(configFolder, { recursive: true });
  const config = { agents: Object.fromEntries(agents), retryDelayMs: 0, ...settings };
  writeFileSync(join(configFolder, "config.json"), JSON.stringify(config));

  const calls = (step?: string) => readCalls(folder).filter((call) => !step || call.step === step);
  return {
    calls,
    async waitForCall(step, count = 1) {
      for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await sleep(20)) {
        const call = calls(step)[count - 1];
        if (call) return call;
      }
      throw new Error(`Call ${count} of ${step} never began.`);
    },
    release: (hold) => writeFileSync(join(folder, `released.${hold}`), ""),
  };
}

function readCalls(folder: string): RecordedCall[] {
  const log = join(folder, "calls");
  const lines = existsSync(log) ? readFileSync(log, "utf8").split("\n").slice(0, -1) : [];
  return lines.map((line) => {
    const [agent = "", step = "", number, access = "", pid, cwd = ""] = line.split("\t");
    const prompt = readFileSync(join(folder, `${agent}.${step}.${number}`), "utf8");
    return { agent, step, number: Number(number), access, pid: Number(pid), cwd, prompt };
  });
}
