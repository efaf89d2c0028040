// Prints the figures of docs/measurements.md.
// Usage: npm run bench -- redaction [git repository whose messages are counted]...
// With --cases <folder>, scores that folder's secrets.txt and look-alikes.txt instead, and prints only totals.
// With --misses, also prints each template that went wrong.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { createRedactor } from "@whytrail/redact";
import { type Case, caseGenerator, readRows } from "@whytrail/testing";
import { buildSync } from "esbuild";
import { toAscii } from "../scripts/lib/ascii.mjs";

const { values: options, positionals } = parseArgs({
  options: { cases: { type: "string" }, misses: { type: "boolean" } },
  allowPositionals: true,
});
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

function measureCases(file: string, folder?: string): void {
  const generate = caseGenerator(2);
  const isSecrets = file === "secrets.txt";
  const rows = readRows(file, folder);
  const results = rows.flatMap(({ template }) => {
    const own = Array.from({ length: ROUNDS }, () => {
      const each = generate(template);
      const output = text(each.input);
      const exact = output === each.expected;
      return { output, exact, failed: isSecrets ? leaks(each, output) : !exact };
    });
    const wrong = own.filter(({ exact }) => !exact);
    const shown = wrong.find(({ failed }) => failed) ?? wrong[0];
    if (options.misses && shown)
      console.log(
        `${shown.failed ? "wrong" : "not exact"} ${wrong.length}/${ROUNDS}: ${template}\n  ${shown.output.replaceAll("\n", "⏎")}`,
      );
    return own;
  });
  const share = (holds: (result: (typeof results)[number]) => boolean): string =>
    percent(results.filter(holds).length, results.length);
  const figures = isSecrets
    ? `caught ${share(({ failed }) => !failed)}, replaced exactly ${share(({ exact }) => exact)}`
    : `harmed ${share(({ failed }) => failed)}`;
  console.log(`${file}: ${rows.length} templates, ${ROUNDS} cases each: ${figures}`);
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
    "Kennwort Sommer24 ",
    "q7ZxK2mP9vLw4RtY ",
    "password?\nab12cd\n",
    "| password | a12345 |\n",
    "2fa: ab12cd34 ",
    "-----BEGIN PRIVATE KEY-----\n",
  ]) {
    milliseconds(unit, 20_000);
    const [small, large] = [milliseconds(unit, 250_000), milliseconds(unit, 1_000_000)];
    console.log(`  ${JSON.stringify(unit).padEnd(34)} ${large.toFixed(0)} ms, ${(large / small).toFixed(1)}`);
  }
}

const SENTENCE = "Keep the queue in Postgres, because one backup then covers jobs and data (see #412).";
const MESSAGE = `feat(jobs): retry failed exports\n\n${SENTENCE} Follows up on 3f9a2c1.\n\nSigned-off-by: Ana Ruiz <ana@example.com>`;
const ENTRY = {
  summary: "feat(jobs): retry failed exports",
  author: { name: "Ana Ruiz", email: "ana@example.com" },
  branch: "feat/retry-exports",
  files: Array.from({ length: 20 }, (_, at) => `packages/server/src/jobs/worker${at}.ts`),
  exports: ["retryWithBackoff", "MAX_ATTEMPTS"],
  decisions: Array(3).fill({ decision: "Retry three times, then park the job", reason: SENTENCE }),
};

/** As a hook loads the redactor: bundled, and from V8's code cache. */
function measureColdStart(): void {
  const folder = mkdtempSync(join(tmpdir(), "whytrail-bench-"));
  const path = (name: string): string => JSON.stringify(join(folder, name));
  const bundle = (contents: string): string =>
    buildSync({
      stdin: { contents, resolveDir: import.meta.dirname },
      bundle: true,
      minify: true,
      platform: "node",
      write: false,
    }).outputFiles[0]?.text ?? "";
  writeFileSync(
    join(folder, "run.cjs"),
    bundle(`import { runCached } from "@whytrail/history/run-cached";
      const start = process.uptime();
      runCached(${path("work.cjs")}, ${path("work.cache")}, require);
      console.log(JSON.stringify([start, process.uptime() - start]));`),
  );
  const measure = (work: string): [start: number, time: number] => {
    writeFileSync(join(folder, "work.cjs"), toAscii(bundle(work)));
    const runs = Array.from({ length: 41 }, (): [number, number] =>
      JSON.parse(String(execFileSync(process.execPath, [join(folder, "run.cjs")], { env: {} }))),
    );
    return [Math.min(...runs.map(([start]) => start)), Math.min(...runs.map(([, time]) => time))];
  };
  const [, empty] = measure("");
  console.log("\nLoad, one message and its entry in a new process, less an empty script; the fastest of 41");
  for (const [name, extra] of [
    ["plain", ""],
    ["with a password", " The staging password is hunter2."],
  ]) {
    const [start, time] = measure(`import { createRedactor } from "@whytrail/redact";
      const { text, value } = createRedactor();
      text(${JSON.stringify(MESSAGE + extra)});
      value(${JSON.stringify(ENTRY)});`);
    const own = time - empty;
    console.log(`  ${name}: ${(1000 * own).toFixed(1)} ms, ${(own / start).toFixed(2)} of Node's own start`);
  }
  rmSync(folder, { recursive: true });
}

measureCases("secrets.txt", options.cases);
measureCases("look-alikes.txt", options.cases);
if (!options.cases) {
  measureGrowth();
  measureColdStart();
}
for (const repository of positionals) measureHistory(repository);
