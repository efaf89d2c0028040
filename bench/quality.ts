// How often the commit that a question means is among the first five results.
// `npm run bench -- quality <folder> [name…] [--misses] [--import]`, or the folder in WHYTRAIL_BENCH_REPOS. It holds a clone of
// each repository under its own name, such as `vite`. The clones are only read. With `--import`, the entries come
// from the built CLI's `import git`, which reads every diff and takes much longer; otherwise from `git log`.
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { findEntries } from "@whytrail/search";
import { cloneAt } from "./clone.ts";
import { gitLogGrep, type Method, plainFts, TOP } from "./quality/baselines.ts";
import { type QuestionSet, readQuestionSets } from "./quality/questions.ts";

const showMisses = process.argv.includes("--misses");
const imports = process.argv.includes("--import");
const CLI = fileURLToPath(new URL("../dist/cli/whytrail.cjs", import.meta.url));
const [folder = process.env.WHYTRAIL_BENCH_REPOS, ...only] = process.argv
  .slice(2)
  .filter((argument) => !argument.startsWith("--"));

function importCommits(dir: string): void {
  for (const command of [["init"], ["import", "git"]]) {
    execFileSync(process.execPath, [CLI, "-C", dir, ...command], { stdio: "pipe", encoding: "utf8" });
  }
}

async function measure({ repository, language, use, questions }: QuestionSet, dir: string): Promise<void> {
  const methods: Record<string, Method> = {
    whytrail: async (text) =>
      (await findEntries(dir, { text, limit: TOP })).entries.map(({ git }) => git.commit_sha ?? ""),
    "plain FTS5": plainFts((await findEntries(dir)).entries),
    "git log --grep": gitLogGrep(dir),
  };
  console.log(`${repository} (${language}, ${use}), ${questions.length} questions`);
  for (const [name, method] of Object.entries(methods)) {
    const hits: string[] = [];
    for (const { commit, text } of questions) {
      if ((await method(text)).some((sha) => sha.startsWith(commit))) hits.push(text);
      else if (showMisses && name === "whytrail") console.log(`    missed ${commit}: ${text}`);
    }
    const share = Math.round((100 * hits.length) / questions.length);
    const sentences = hits.filter((text) => /[?？]$/.test(text)).length;
    console.log(`  ${name.padEnd(15)} ${hits.length} (${share}%), of which ${sentences} are sentences`);
  }
}

for (const set of readQuestionSets().filter(({ name }) => only.length === 0 || only.includes(name))) {
  const source = folder && resolve(folder, set.name);
  if (!source || !existsSync(source)) {
    console.log(`${set.repository}: skipped. Clone it into a folder, and name that in WHYTRAIL_BENCH_REPOS.`);
    continue;
  }
  const dir = mkdtempSync(join(tmpdir(), "whytrail-quality-"));
  try {
    cloneAt(source, set.commit, dir);
    if (imports) importCommits(dir);
    await measure(set, dir);
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
}
