// How many labelled conflicts `check` catches, and how often it warns of an innocent change.
// `npm run bench -- check [file.jsonl] [--misses]`. check/cases.ts has the format. Without a file, it runs the tuning cases.
import { parseArgs } from "node:util";
import type { Conflict } from "@whytrail/check";
import { errorMessage } from "@whytrail/system";
import { createRepo } from "@whytrail/testing";
import { type Case, readCases, tuningCases } from "./check/cases.ts";
import { runCase } from "./check/run-case.ts";

type Result = Case & { conflicts: Conflict[] };

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { misses: { type: "boolean" } },
});
const cases = positionals[0] ? readCases(positionals[0]) : tuningCases();

const isRight = ({ expect, conflicts }: Result): boolean =>
  expect ? conflicts.some(({ kind }) => kind === expect) : conflicts.length === 0;

function share(results: Result[], counts: (result: Result) => boolean): string {
  const part = results.filter(counts).length;
  return results.length > 0
    ? `${part} of ${results.length} (${Math.round((100 * part) / results.length)}%)`
    : "";
}

/** With `kind`, only the conflicts and the alarms of that kind. */
function score(results: Result[], kind?: Conflict["kind"]): Record<string, string> {
  const guilty = results.filter(({ expect }) => (kind ? expect === kind : expect));
  const innocent = results.filter(({ expect }) => !expect);
  return {
    caught: share(guilty, isRight),
    "caught as any kind": share(guilty, ({ conflicts }) => conflicts.length > 0),
    "false alarms": share(innocent, ({ conflicts }) => conflicts.some((one) => !kind || one.kind === kind)),
  };
}

const template = createRepo();
const results: Result[] = [];
const start = performance.now();
try {
  // What runs in this process starts git too, which must not read the user's own settings.
  Object.assign(process.env, template.sandbox.env);
  const { status, stderr } = template.whytrail(["init"]);
  if (status !== 0) throw new Error(`whytrail init failed: ${stderr}`);
  template.git("add", "-A");
  template.commit("Set up whytrail");
  for (const [at, one] of cases.entries()) {
    try {
      results.push({ ...one, conflicts: await runCase(template, one, `case-${at}`) });
    } catch (fault) {
      console.error(`Not scored, because it could not be run: ${one.name}: ${errorMessage(fault)}`);
      process.exitCode = 1;
    }
  }
} finally {
  template.sandbox.remove();
}

const languages = [...new Set(results.map(({ language }) => language))];
console.table(
  Object.fromEntries([
    ["all", score(results)],
    ...(["rejected", "undone", "returned"] as const).map((kind) => [kind, score(results, kind)]),
    ...languages.map((name) => [name, score(results.filter(({ language }) => language === name))]),
  ]),
);
const each = Math.round((performance.now() - start) / cases.length);
console.log(`${results.length} of ${cases.length} cases were scored, at ${each} ms each.`);
for (const { name, expect, conflicts } of values.misses ? results.filter((one) => !isRight(one)) : []) {
  console.log(`${expect ? `missed (${expect})` : "false alarm"}: ${name}`);
  for (const { kind, path, line, text } of conflicts) console.log(`    ${kind} ${path}:${line} ${text}`);
}
