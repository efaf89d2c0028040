// Indexing and search at two sizes: npm run bench -- search [small] [large]. It takes a few minutes, and
// downloads the default embedding model if this machine lacks it.
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DEFAULT_MODEL, installModel, modelPath } from "@whytrail/meaning";
import { findEntries } from "@whytrail/search";
import { createRepo, type TestRepo } from "@whytrail/testing";
import { median } from "./measure.ts";
import { commitMessage, fillHistory, syntheticEntry, word } from "./synthetic-history.ts";
import { fillVectors, REAL_VECTORS } from "./synthetic-vectors.ts";

const ROUNDS = 11;
const GREP_ROUNDS = 5;
const EMBEDDED_SIZES = [1, 100, 400];
const REPORT_USAGE =
  "process.on('exit', () => console.error('\\n' + JSON.stringify(process.resourceUsage())))";
const QUERIES = {
  "a rare word": word(20_000),
  "a question": `why is ${word(30)} ${word(300)} not in the ${word(3000)}?`,
  "the commonest word": word(1),
};

/** Median milliseconds of each task, run in turns so that a busy machine slows them alike. */
async function medians(tasks: (() => unknown)[], rounds = ROUNDS): Promise<number[]> {
  const times = tasks.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [at, task] of tasks.entries()) {
      const start = performance.now();
      await task();
      times[at]?.push(performance.now() - start);
    }
  }
  return times.map(median);
}

/** What it costs the CLI to run a command that prints `expected`. */
function cost(repo: TestRepo, args: string[], expected: string): { seconds: number; megabytes: number } {
  const preload = join(repo.sandbox.dir, "usage.cjs");
  writeFileSync(preload, REPORT_USAGE);
  const { stdout, stderr } = repo.whytrail(args, {
    env: { NODE_OPTIONS: `--require ${JSON.stringify(preload)}` },
  });
  if (!(stdout + stderr).includes(expected)) throw new Error(stderr);
  const usage: NodeJS.ResourceUsage = JSON.parse(stderr.trim().split("\n").at(-1) ?? "");
  return { seconds: (usage.userCPUTime + usage.systemCPUTime) / 1e6, megabytes: usage.maxRSS / 1024 };
}

const ofEntries = (done: number, all: number): string =>
  `${done.toLocaleString("en-US")} of ${all.toLocaleString("en-US")} entr`;
const update = (repo: TestRepo, size: number) => cost(repo, ["history", "--limit", "1"], ofEntries(1, size));

function turnMeaningOn(repo: TestRepo, size: number): ReturnType<typeof cost> {
  cpSync(modelPath(DEFAULT_MODEL), modelPath(DEFAULT_MODEL, repo.sandbox.env));
  return cost(repo, ["meaning", "on"], ofEntries(size, size));
}

/** With the real model. The smallest size shows what starting costs. */
async function timeEmbedding(): Promise<void> {
  let start = 0;
  for (const size of EMBEDDED_SIZES) {
    const repo = createRepo();
    try {
      await fillHistory(repo, size);
      const { seconds, megabytes } = turnMeaningOn(repo, size);
      start ||= seconds;
      const each =
        size > 1
          ? `, or ${((1000 * (seconds - start)) / (size - 1)).toFixed(0)} ms an entry after the first,`
          : "";
      console.log(
        `${size} entries: embedded in ${seconds.toFixed(1)} CPU s${each} and ${megabytes.toFixed(0)} MB`,
      );
    } finally {
      repo.sandbox.remove();
    }
  }
}

const sizes = [Number(process.argv[2] ?? 10_000), Number(process.argv[3] ?? 100_000)] as const;
const repos = [createRepo(), createRepo()] as const;
const [small, large] = repos;

async function timeQueries(byMeaning: boolean): Promise<void> {
  for (const [name, text] of Object.entries(QUERIES)) {
    const [node = 0, few = 0, many = 0] = await medians([
      () => small.run(process.execPath, ["-e", ""]),
      () => small.whytrail(["search", text]),
      () => large.whytrail(["search", text]),
    ]);
    // A server has answered before. Git takes so long that a few runs of it are enough.
    let asked = 0;
    const search = async (): Promise<void> => {
      // A server keeps the vector of the last question, so the text changes each time.
      const { meaning } = await findEntries(large.dir, { text: text + "?".repeat(asked++ % 2), limit: 20 });
      if (meaning?.used !== byMeaning || meaning.left) throw new Error(JSON.stringify(meaning));
    };
    await medians([search]);
    const pairs: number[] = [];
    for (let round = 0; round < GREP_ROUNDS; round++) {
      const [grep = 0] = await medians([() => large.git("log", "--format=%h", "-i", `--grep=${text}`)], 1);
      const [warm = 0] = await medians([search], 5);
      pairs.push(grep / warm);
    }
    console.log(
      `${name}${byMeaning ? ", by meaning too" : ""}: the large search takes ${many.toFixed(0)} ms, ${(many / few).toFixed(2)} times the small one and ${(many / node).toFixed(1)} Node starts;`,
      `in a running process it is ${median(pairs).toFixed(0)} times faster than git log --grep`,
    );
  }
}

try {
  for (const [at, repo] of repos.entries()) {
    const size = sizes[at] as number;
    await fillHistory(repo, size);
    const { seconds, megabytes } = update(repo, size);
    const next = syntheticEntry(size);
    repo.commit(commitMessage(next), { ".context/history/commits.jsonl": `${JSON.stringify(next)}\n` });
    const oneMore = update(repo, size + 1).seconds;
    console.log(
      `${size} entries: indexed in ${seconds.toFixed(1)} CPU s and ${megabytes.toFixed(0)} MB; one more commit in ${oneMore.toFixed(2)} CPU s`,
    );
  }
  await timeQueries(false);
  // The change brings in a rejected option, among words of every frequency.
  const code = [1, 30, 300, 3000, 20_000].map((rank) => `const ${word(rank)} = ${rank};\n`).join("");
  for (const repo of repos) {
    repo.git("add", "-A");
    repo.commit("Keep sessions in Postgres\n\nRejected: Redis | one more service to run", {
      "src/sessions.ts": "start();\n",
    });
    repo.write({ "src/store.ts": `import redis from "redis";\n${code}` });
  }
  const check = (repo: TestRepo): void => {
    const { status, stderr } = repo.whytrail(["check"]);
    if (status !== 3) throw new Error(`check found no conflict. ${stderr}`);
  };
  for (const [at, repo] of repos.entries()) {
    const [first = 0] = await medians([() => check(repo)], 1);
    console.log(
      `${sizes[at]} entries: the first check, which gathers the guards, takes ${(first / 1000).toFixed(1)} s`,
    );
  }
  const [node = 0, few = 0, many = 0] = await medians([
    () => small.run(process.execPath, ["-e", ""]),
    () => check(small),
    () => check(large),
  ]);
  console.log(
    `check, with a conflict: the large one takes ${many.toFixed(0)} ms, ${(many / few).toFixed(2)} times the small one and ${(many / node).toFixed(1)} Node starts`,
  );

  const model = await installModel(DEFAULT_MODEL);
  await timeEmbedding();
  console.log(
    `From here on, the stored vectors are generated, around those of ${REAL_VECTORS} entries. Queries use the real model.`,
  );
  for (const [at, repo] of repos.entries()) {
    const size = (sizes[at] as number) + 2;
    await fillVectors(repo, model.id, size - 1);
    const { seconds, megabytes } = turnMeaningOn(repo, size);
    console.log(
      `${sizes[at]} entries: stored vectors are put to use in ${seconds.toFixed(1)} CPU s and ${megabytes.toFixed(0)} MB`,
    );
  }
  await timeQueries(true);
} finally {
  for (const repo of repos) repo.sandbox.remove();
}
