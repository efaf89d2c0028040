// What the engine adds to agents that answer at once, and eight debates side by side: npm run bench -- runs
import { execFile } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { BUILT_CLI, createRepo } from "@whytrail/testing";
import { interleave } from "./measure.ts";
import { fillHistory } from "./synthetic-history.ts";

const ROUNDS = 11;
const ENTRIES = 10_000;
const LONG = 10;
const AT_ONCE = 8;
const TOPIC = "Should the job queue move from Postgres to Redis?";
// The response is much longer than the challenge, so that every debate runs to its cap.
const AGENT = `cat >/dev/null
case $WHYTRAIL_STEP in
propose) echo "PROPOSE: Keep jobs in Postgres." ;;
challenge) printf 'CHALLENGE: Polling is slow.\\nVERDICT: critical\\n' ;;
respond) echo "RESPOND: ${"Workers wake on NOTIFY. ".repeat(30)}" ;;
esac`;

const repo = createRepo();
const { dir, env } = repo.sandbox;
// After a response, the closing ruling is one turn more than the cap.
const argsFor = (turns: number): string[] => ["debate", TOPIC, "--max-rounds", `${turns - 1 || 1}`, "--json"];

function requireTurns(stdout: string, turns: number): void {
  const { rounds, stop_reason } = JSON.parse(stdout);
  if (stop_reason !== "max-rounds" || rounds.length !== turns) throw new Error(`The debate gave: ${stdout}`);
}

function timeTurns(): void {
  const debate = (turns: number) => () => requireTurns(repo.whytrail(argsFor(turns)).stdout, turns);
  const contenders = [
    { name: "empty Node", run: () => repo.run(process.execPath, ["-e", ""]) },
    { name: "agent", run: () => repo.run("sh", ["-c", AGENT], { env: { WHYTRAIL_STEP: "respond" } }) },
    ...[1, 4, LONG].map((turns) => ({ name: `${turns} turns`, run: debate(turns) })),
  ];
  const [unit = 0, agent = 0, one = 0, four = 0, long = 0] = interleave(contenders, ROUNDS).values();
  const marginal = (long - one) / (LONG - 1) - agent;
  const rows = Object.entries({
    "empty Node": unit,
    "added by each further turn": marginal,
    "added once by a run": one - agent - marginal,
    "added per turn in all, 4 turns": four / 4 - agent,
    [`added per turn in all, ${LONG} turns`]: long / LONG - agent,
  }).map(([name, ms]) => [name, { ms: Math.round(ms), "Node starts": Number((ms / unit).toFixed(2)) }]);
  console.log(`${ENTRIES} entries; the whole command; the median of ${ROUNDS} interleaved rounds`);
  console.table(Object.fromEntries(rows));
}

/** Each Node process reports its own peak as it ends, since sampling from outside would miss short ones. */
async function weighSideBySide(): Promise<void> {
  const peaks = join(dir, "peaks");
  const probe = join(dir, "probe.cjs");
  mkdirSync(peaks);
  writeFileSync(
    probe,
    `process.on("exit", () => require("node:fs").appendFileSync(
      require("node:path").join(${JSON.stringify(peaks)}, require("node:path").basename(process.argv[1])),
      process.resourceUsage().maxRSS + "\\n"));`,
  );
  const options = { cwd: repo.dir, env: { ...env, NODE_OPTIONS: `--require ${JSON.stringify(probe)}` } };
  const debates = Array.from({ length: AT_ONCE }, () =>
    promisify(execFile)(process.execPath, [BUILT_CLI, ...argsFor(LONG)], options),
  );
  for (const { stdout } of await Promise.all(debates)) requireTurns(stdout, LONG);
  const read = (): [string, number[]][] =>
    readdirSync(peaks).map((name) => [
      name,
      readFileSync(join(peaks, name), "utf8").trim().split("\n").map(Number),
    ]);
  // A run's process may end a moment after the command that follows it.
  for (let wait = 0; wait < 100 && read().flatMap(([, all]) => all).length < 2 * AT_ONCE; wait++)
    await new Promise((resolve) => setTimeout(resolve, 50));
  const megabytes = (kilobytes: number): number => Math.round((kilobytes * 1024) / 1e6);
  const rows = read().map(([name, all]) => [
    name,
    {
      processes: all.length,
      "least MB": megabytes(Math.min(...all)),
      "most MB": megabytes(Math.max(...all)),
    },
  ]);
  console.log(`${AT_ONCE} debates of ${LONG} turns at once all finished. The peak memory of each process:`);
  console.table(Object.fromEntries(rows));
}

try {
  await fillHistory(repo, ENTRIES);
  repo.whytrail(["init"]);
  repo.commit("feat: queue\n\nDecision: Keep the job queue in Postgres\nReason: one backup", {
    "queue.ts": "jobs\n",
  });
  repo.whytrail(["history", "--limit", "1"]);
  const agent = { kind: "command", argv: ["sh", "-c", AGENT] };
  const folder = join(env.XDG_CONFIG_HOME ?? dir, "whytrail");
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "config.json"), JSON.stringify({ agents: { codex: agent, gemini: agent } }));
  timeTurns();
  await weighSideBySide();
} finally {
  repo.sandbox.remove();
}
