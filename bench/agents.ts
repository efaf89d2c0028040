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

const edit = (round: number, wanted: RegExp): void =>
  expectOutput(["pre-edit"], { session_id: `${round}`, tool_input: { file_path: FILE } }, wanted);

try {
  await fillHistory(repo, 10_000);
  repo.whytrail(["init"]);
  repo.commit("feat: queue\n\nDecision: Keep jobs in Postgres\nReason: one backup", { [FILE]: "jobs\n" });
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
      { name: "hook, first edit of a file", run: (round) => edit(round, /Postgres/) },
      { name: "hook, later edit", run: (round) => edit(round, /^$/) },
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
