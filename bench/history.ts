// How fast a long history is read, against git itself: `npm run bench -- history <repository> [word]`.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { median } from "./measure.ts";

const MAX_FIRST_ANSWER = 3;
const MAX_WHOLE_INDEX = 2;
const MAX_MEGABYTES = 300;
const ROUNDS = 3;
const CLI = join(import.meta.dirname, "../dist/cli/whytrail.cjs");
const REPORT_MEMORY = `if (require("node:worker_threads").isMainThread)
  process.on("exit", () => console.error(process.resourceUsage().maxRSS));`;

function run(cwd: string, program: string, args: string[]): { ms: number; stderr: string } {
  const start = performance.now();
  const { status, stderr } = spawnSync(program, args, {
    cwd,
    stdio: ["ignore", "ignore", "pipe"],
    encoding: "utf8",
  });
  if (status !== 0) throw new Error(`${program} ${args.join(" ")} failed: ${stderr}`);
  return { ms: performance.now() - start, stderr };
}

function measure(scratch: string, source: string, word: string): void {
  const [clone, second, preload] = [
    join(scratch, "clone"),
    join(scratch, "second"),
    join(scratch, "memory.cjs"),
  ];
  run(scratch, "git", ["clone", "-q", "--shared", "--no-checkout", source, clone]);
  run(clone, "git", ["worktree", "add", "-q", "--detach", "--no-checkout", second]);
  writeFileSync(preload, REPORT_MEMORY);
  const search = (cwd: string, ...more: string[]): { ms: number; megabytes: number } => {
    const { ms, stderr } = run(cwd, process.execPath, ["--require", preload, CLI, "search", word, ...more]);
    return { ms, megabytes: Number(stderr.trim().split("\n").at(-1)) / 1024 };
  };
  const fromNothing = (...more: string[]): ReturnType<typeof search> => {
    rmSync(join(clone, ".git", "whytrail"), { recursive: true, force: true });
    return search(clone, ...more);
  };
  const report = (
    name: string,
    { ms, megabytes }: ReturnType<typeof search>,
    base: string,
    baseMs: number,
    limit?: number,
  ): void => {
    const ratio = `${(ms / baseMs).toFixed(2)} times ${base} (${baseMs.toFixed(0)} ms${limit ? `; target: ${limit} times` : ""})`;
    console.log(`${name}: ${ms.toFixed(0)} ms, ${ratio}, ${megabytes.toFixed(0)} MB at most`);
    if ((limit && ms > limit * baseMs) || megabytes >= MAX_MEGABYTES) process.exitCode = 1;
  };

  const rounds = Array.from({ length: ROUNDS }, () => ({
    grep: run(clone, "git", ["log", `--grep=${word}`]).ms,
    ...fromNothing(),
  }));
  const first = {
    ms: median(rounds.map(({ ms }) => ms)),
    megabytes: Math.max(...rounds.map(({ megabytes }) => megabytes)),
  };
  report("First answer", first, "git log --grep", median(rounds.map(({ grep }) => grep)), MAX_FIRST_ANSWER);
  const patches = run(clone, "git", ["log", "-p"]).ms;
  report("Whole index", fromNothing("--wait"), "git log -p", patches, MAX_WHOLE_INDEX);
  report("Whole index of a second worktree", search(second, "--wait"), "git log -p", patches);
  console.log(`A search after that: ${search(clone).ms.toFixed(0)} ms`);
  console.log(
    `Memory is whytrail's process with its thread, without git's (target: under ${MAX_MEGABYTES} MB).`,
  );
}

const [source, word = "deadlock"] = process.argv.slice(2);
if (source) {
  const scratch = mkdtempSync(join(tmpdir(), "whytrail-history-"));
  try {
    measure(scratch, resolve(source), word);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
} else console.log("Skipped. Name a clone with a long history: npm run bench -- history <repository>");
