// Holds each of a repository's last commits against the decisions in force before it, and prints every warning.
// `npm run bench -- replay <repository> [--commits 500] [--in-place]`. The repository is only read, unless
// `--in-place` keeps the index in it for the next run.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import {
  byDecision,
  type Change,
  type Conflict,
  changeFromGit,
  changeKeys,
  findConflicts,
  type Guard,
  guardDiffSettings,
  guardKeys,
  guardsOfEntry,
  linesOfEntry,
} from "@whytrail/check";
import { git, gitRecords, ObjectReader, readDiffs } from "@whytrail/git";
import { findEntries } from "@whytrail/search";
import { cloneAt } from "./clone.ts";

interface Step {
  oid: string;
  parent: string | undefined;
  subject: string;
}

interface PastGuard extends Guard {
  commit: string;
  keys: string[];
  /** The commits that superseded or reverted it. */
  endedBy: string[];
}

const SHOWN_LINES = 24;
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { commits: { type: "string", default: "500" }, "in-place": { type: "boolean" } },
});

/** Oldest first. A merge repeats its branch's changes, so it is left out. */
async function listSteps(dir: string): Promise<Step[]> {
  const lines = await gitRecords(dir, [
    "log",
    "--topo-order",
    "--reverse",
    "--no-merges",
    "--format=%H%x09%P%x09%s",
  ]);
  return lines.map((line) => {
    const [oid = "", parent, subject = ""] = line.split("\t");
    return { oid, parent: parent || undefined, subject };
  });
}

async function readGuards(dir: string, steps: Step[]): Promise<PastGuard[]> {
  const { entries } = await findEntries(dir, { kind: "decisions" });
  const byCommit = new Map<string | undefined, typeof entries>();
  for (const entry of entries)
    byCommit.set(entry.git.commit_sha, [...(byCommit.get(entry.git.commit_sha) ?? []), entry]);
  const guards: PastGuard[] = [];
  const deciding = steps.filter(({ oid }) => byCommit.has(oid));
  for await (const [{ oid }, { files }] of readDiffs(dir, deciding, guardDiffSettings)) {
    for (const entry of byCommit.get(oid) ?? []) {
      for (const guard of guardsOfEntry(entry, linesOfEntry(entry, files))) {
        const replacements = entry.decisions.find(({ id }) => id === guard.id)?.replacements ?? [];
        const endedBy = replacements.flatMap(({ commit }) => commit ?? []);
        guards.push({ ...guard, commit: oid, keys: guardKeys(guard), endedBy });
      }
    }
  }
  return guards;
}

/** The hunk that a warning points at, as a patch. */
function hunkOf({ files }: Change, { path, line, text }: Conflict): string[] {
  const hunks = files.find((file) => file.path === path)?.hunks ?? [];
  const [hunk] = hunks
    .filter(({ lines }) => lines.some((one) => one.text.trim() === text))
    .sort((a, b) => Math.abs(a.newStart - line) - Math.abs(b.newStart - line));
  const lines = (hunk?.lines ?? []).map((one) => (one.kind === "added" ? "+" : "-") + one.text.slice(0, 140));
  return lines.length > SHOWN_LINES
    ? [...lines.slice(0, SHOWN_LINES), `and ${lines.length - SHOWN_LINES} more lines`]
    : lines;
}

function print(step: Step, change: Change, conflict: Conflict): void {
  const { kind, commit, decision, reason, option, path, line, text } = conflict;
  console.log(`\n${step.oid.slice(0, 9)} ${step.subject} (${change.files.length} files)`);
  console.log(`  ${kind}: ${commit?.slice(0, 9)} ${decision}${option ? `, which rejected ${option}` : ""}`);
  console.log(`  because: ${reason.replace(/\s+/g, " ").slice(0, 300)}`);
  console.log(`  ${path}:${line}: ${text.slice(0, 140)}`);
  for (const shown of hunkOf(change, conflict)) console.log(`    ${shown}`);
}

async function replay(dir: string, count: number): Promise<void> {
  const steps = await listSteps(dir);
  const guards = await readGuards(dir, steps);
  const order = new Map(steps.map(({ oid }, at) => [oid, at]));
  const replayed = steps.slice(-count);
  const objects = new ObjectReader(dir);
  const warnings = { rejected: 0, undone: 0, returned: 0 };
  try {
    for await (const [step, { files }] of readDiffs(dir, replayed, guardDiffSettings)) {
      const isEarlier = (oid: string): boolean =>
        (order.get(oid) ?? steps.length) < (order.get(step.oid) ?? 0);
      const change = changeFromGit(objects, files, { before: step.parent, after: step.oid });
      const touched = changeKeys(change);
      const inForce = guards.filter(
        ({ commit, keys, endedBy }) =>
          isEarlier(commit) && keys.some((key) => touched.has(key)) && !endedBy.some(isEarlier),
      );
      for (const [conflict] of byDecision(await findConflicts(change, inForce))) {
        // An earlier commit may lie on a branch that had not been merged yet.
        if (await git(dir, ["rev-list", "-1", `${step.oid}..${conflict.commit}`])) continue;
        warnings[conflict.kind]++;
        print(step, change, conflict);
      }
    }
  } finally {
    objects.close();
  }
  const counts = Object.entries(warnings).map(([kind, number]) => `${number} ${kind}`);
  const owning = guards.filter(({ lines }) => lines).length;
  console.log(
    `\n${replayed.length} commits, ${guards.length} decisions (${owning} own lines): ${counts.join(", ")}`,
  );
}

const [source] = positionals;
const count = Number(values.commits);
if (!Number.isInteger(count) || count < 1) throw new Error("--commits takes a whole number above 0.");
if (!source) console.log("Skipped. Name a repository: npm run bench -- replay <repository>");
else if (values["in-place"]) await replay(resolve(source), count);
else {
  const dir = mkdtempSync(join(tmpdir(), "whytrail-replay-"));
  try {
    cloneAt(resolve(source), "HEAD", dir);
    await replay(dir, count);
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
}
