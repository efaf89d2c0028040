// Prints the figures of docs/redaction.md.
// Usage: npm run bench -- redaction [git repository whose messages are counted]...
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { createRedactor } from "@whytrail/redact";
import { type Case, caseGenerator, readRows } from "@whytrail/redact/cases";
import { buildSync } from "esbuild";
import { median } from "./measure.ts";

const ROUNDS = 50;
const { text } = createRedactor();
const percent = (part: number, whole: number): string => `${((100 * part) / whole).toFixed(3)}%`;

/** Whether four characters in a row of a secret are left, that the text around it does not explain. */
function leaks({ secrets, expected }: Case, output: string): boolean {
  const pieces = secrets.flatMap((secret) =>
    Array.from({ length: secret.length - 3 }, (_, at) => secret.slice(at, at + 4)),
  );
  return pieces.some((piece) => output.includes(piece) && !expected.includes(piece));
}

function measureCases(file: string): void {
  const generate = caseGenerator(2);
  const rows = readRows(file);
  const results = rows.flatMap(({ kind, template }) =>
    Array.from({ length: ROUNDS }, () => {
      const each = generate(template);
      const output = text(each.input);
      return { kind, exact: output === each.expected, leaked: leaks(each, output) };
    }),
  );
  console.log(`\n${file}: ${rows.length} templates, ${ROUNDS} cases each`);
  for (const kind of [...new Set(rows.map((row) => row.kind)), "all"]) {
    const own = results.filter((result) => kind === "all" || result.kind === kind);
    const wrong = percent(own.filter(({ exact }) => !exact).length, own.length);
    const caught = percent(own.filter(({ leaked }) => !leaked).length, own.length);
    console.log(
      `  ${kind.padEnd(30)} ${file === "secrets.txt" ? `caught ${caught}, not exact` : "harmed"} ${wrong}`,
    );
  }
}

function measureHistory(repository: string): void {
  const log = execFileSync("git", ["-C", repository, "log", "-z", "--format=%B"], { maxBuffer: 2 ** 29 });
  const messages = String(log).split("\0").slice(0, -1);
  const altered = messages.filter((message) => text(message) !== message).length;
  console.log(
    `${repository}: ${altered} of ${messages.length} messages altered, ${percent(altered, messages.length)}`,
  );
}

function measureGrowth(): void {
  const redactor = createRedactor({ deny: ["a*a*a*b"], allow: ["*a*b*c"] });
  const milliseconds = (unit: string, size: number): number => {
    const input = `${unit.repeat(size / unit.length)} b`;
    const before = process.cpuUsage();
    redactor.text(input);
    return process.cpuUsage(before).user / 1000;
  };
  console.log("\nCPU time for 1 MB of one repeated fragment, and its ratio to 250 KB (4 is linear)");
  for (const unit of [
    "a",
    "eyJ-",
    "://a:@",
    "password=",
    "token=",
    "token=a,",
    "password is ",
    "password: ",
    "密码是「",
    "curl -u ",
    "-----BEGIN PRIVATE KEY-----\n",
  ]) {
    milliseconds(unit, 20_000);
    const [small, large] = [milliseconds(unit, 250_000), milliseconds(unit, 1_000_000)];
    console.log(`  ${JSON.stringify(unit).padEnd(34)} ${large.toFixed(0)} ms, ${(large / small).toFixed(1)}`);
  }
}

function measureColdStart(): void {
  const folder = mkdtempSync(join(tmpdir(), "whytrail-bench-"));
  const entry = fileURLToPath(new URL("../packages/redact/src/index.ts", import.meta.url));
  buildSync({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    platform: "node",
    outfile: join(folder, "redact.cjs"),
  });
  const sentence = "Keep the queue in Postgres, because one backup then covers jobs and data (see #412). ";
  const files = Array.from({ length: 20 }, (_, at) => `packages/server/src/jobs/worker${at}.ts`);
  console.log("\nLoad and one commit of 30 strings in a new process, median of 21");
  for (const [name, extra] of [
    ["plain", ""],
    ["with a password", "The staging password is hunter2."],
  ]) {
    const commit = JSON.stringify({ files, reasons: Array(9).fill(sentence.repeat(3)), extra });
    writeFileSync(
      join(folder, "run.cjs"),
      `require("node:module"); const start = process.uptime(); require("./redact.cjs").createRedactor().value(${commit});
       const end = process.uptime(); console.log(JSON.stringify([end - start, (end - start) / start]));`,
    );
    const runs = Array.from({ length: 21 }, (): [number, number] =>
      JSON.parse(String(execFileSync(process.execPath, [join(folder, "run.cjs")], { env: {} }))),
    );
    console.log(
      `  ${name}: ${(1000 * median(runs.map(([time]) => time))).toFixed(1)} ms, ${median(runs.map(([, ratio]) => ratio)).toFixed(2)} of Node's own start`,
    );
  }
  rmSync(folder, { recursive: true });
}

measureCases("secrets.txt");
measureCases("look-alikes.txt");
measureGrowth();
measureColdStart();
for (const repository of process.argv.slice(2)) measureHistory(repository);
