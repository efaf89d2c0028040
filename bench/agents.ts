// What an agent waits for, counted in empty Node starts: npm run bench -- agents
import { createRepo } from "@whytrail/testing";
import { interleave } from "./measure.ts";
import { fillHistory } from "./synthetic-history.ts";

const ROUNDS = 11;
const FILE = "src/queue.ts";
const repo = createRepo();

function expectOutput(args: string[], message: object, wanted: RegExp): void {
  const { stdout, stderr } = repo.whytrail(args, { input: `${JSON.stringify(message)}\n` });
  if (!wanted.test(stdout)) throw new Error(`whytrail ${args.join(" ")} printed: ${stdout}${stderr}`);
}

const edit = (round: number, wanted: RegExp): void => {
  const tool_input = { file_path: FILE, old_string: "postgres", new_string: "memory" };
  expectOutput(["pre-edit"], { session_id: `${round}`, cwd: repo.dir, tool_input }, wanted);
};

const start = (round: number): void =>
  expectOutput(["agent-hook", "claude", "start"], { session_id: `${round}`, cwd: repo.dir }, /whytrail-data/);

try {
  await fillHistory(repo, 10_000);
  repo.whytrail(["init"]);
  repo.commit("feat: queue\n\nDecision: Keep jobs in Postgres\nReason: one backup", {
    [FILE]: "const jobs = postgres();\n",
  });
  repo.whytrail(["history", "--limit", "1"]);
  const why = {
    jsonrpc: "2.0",
    id: 1,
    method: "tools/call",
    params: { name: "why", arguments: { path: FILE } },
  };
  const times = interleave(
    [
      { name: "empty Node", run: () => repo.run(process.execPath, ["-e", ""]) },
      { name: "hook, the brief", run: start },
      { name: "hook, an edit with news", run: (round) => edit(round, /Postgres/) },
      { name: "hook, the same edit again", run: (round) => edit(round, /^$/) },
      { name: "server, start and one why", run: () => expectOutput(["mcp"], why, /Postgres/) },
    ],
    ROUNDS,
  );
  const unit = times.get("empty Node") ?? Number.NaN;
  const rows = [...times].map(([name, ms]) => [
    name,
    { ms: Math.round(ms), "Node starts": Number((ms / unit).toFixed(1)) },
  ]);
  console.log(`10,000 entries; the median of ${ROUNDS} interleaved rounds`);
  console.table(Object.fromEntries(rows));
} finally {
  repo.sandbox.remove();
}
