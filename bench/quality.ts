// How often the commit that a question means is among the first five results.
// `npm run bench -- quality <folder> [name…] [--misses] [--import]`, or the folder in WHYTRAIL_BENCH_REPOS. It holds a clone of
// each repository under its own name, such as `vite`. The clones are only read. With `--import`, the entries come
// from the built CLI's `import git`, which reads every diff and takes much longer; otherwise from `git log`.
// It also takes `--words`, `--model` and `--keep`, as `questions` does.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { findEntries } from "@whytrail/search";
import { gitLogGrep, type Method, plainFts } from "./quality/baselines.ts";
import { inEachClone, options } from "./quality/each-clone.ts";
import { type QuestionSet, readQuestionSets } from "./quality/questions.ts";
import { searchesOf } from "./quality/searches.ts";

const CLI = fileURLToPath(new URL("../dist/cli/whytrail.cjs", import.meta.url));

function importCommits(dir: string): void {
  for (const command of [["init"], ["import", "git"]]) {
    execFileSync(process.execPath, [CLI, "-C", dir, ...command], { stdio: "pipe", encoding: "utf8" });
  }
}

async function measure({ repository, language, use, questions }: QuestionSet, dir: string): Promise<void> {
  const own = Object.entries(await searchesOf(dir)).map(([name, search]): [string, Method] => [
    name,
    async (text) => (await search(text)).entries.map(({ git }) => git.commit_sha ?? ""),
  ]);
  const methods: Record<string, Method> = {
    ...Object.fromEntries(own),
    "plain FTS5": plainFts((await findEntries(dir)).entries),
    "git log --grep": gitLogGrep(dir),
  };
  console.log(`${repository} (${language}, ${use}), ${questions.length} questions`);
  for (const [name, method] of Object.entries(methods)) {
    const hits: string[] = [];
    for (const { commit, text } of questions) {
      if ((await method(text)).some((sha) => sha.startsWith(commit))) hits.push(text);
      else if (options.misses && name === own[0]?.[0]) console.log(`    missed ${commit}: ${text}`);
    }
    const share = Math.round((100 * hits.length) / questions.length);
    const sentences = hits.filter((text) => /[?？]$/.test(text)).length;
    console.log(`  ${name.padEnd(15)} ${hits.length} (${share}%), of which ${sentences} are sentences`);
  }
}

await inEachClone(readQuestionSets(), async (set, dir) => {
  if (options.import) importCommits(dir);
  await measure(set, dir);
});
