// How `import git` grows with the history. Sizes come from the arguments: `npm run bench -- import 1000 10000`.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createRepo, type TestRepo } from "@whytrail/testing";
import { syntheticEntry } from "./synthetic-history.ts";

const MAX_GROWTH = 1.2;
const MAX_MEGABYTES = 300;
const REPORT_USAGE = `process.on("exit", () => console.error(JSON.stringify(process.resourceUsage())));`;

/** Each commit changes one of 1,000 source files, and gives a reason in its message and in a comment. */
async function fillCommits(repo: TestRepo, size: number): Promise<void> {
  const git = spawn("git", ["fast-import", "--quiet"], {
    cwd: repo.dir,
    env: repo.sandbox.env,
    stdio: ["pipe", "inherit", "inherit"],
  });
  const data = (text: string): string => `data ${text.length}\n${text}\n`;
  for (let n = 0; n < size; n++) {
    const { summary, decisions, created_at } = syntheticEntry(n);
    const who = `committer Test Author <author@example.com> ${Date.parse(created_at) / 1000} +0000`;
    const source = `// Wait because ${decisions[0]?.title}.\nexport const limit = ${n};\n`;
    const file = `M 100644 inline src/${n % 25}/${n % 1000}.ts\n${data(source)}`;
    const commit = `commit refs/heads/main\n${who}\n${data(`${summary}\n\n${decisions[0]?.rationale}`)}${file}`;
    if (!git.stdin.write(commit)) await once(git.stdin, "drain");
  }
  git.stdin.end();
  await once(git, "close");
}

async function measure(size: number): Promise<{ size: number; cpu: number; megabytes: number }> {
  const repo = createRepo();
  try {
    await fillCommits(repo, size);
    repo.write({ ".context/config.json": "{}", "usage.cjs": REPORT_USAGE });
    const start = performance.now();
    const env = { NODE_OPTIONS: `--require ${JSON.stringify(join(repo.dir, "usage.cjs"))}` };
    const { stdout, stderr, status } = repo.whytrail(["import", "git", "--json"], { env });
    if (status !== 0 || JSON.parse(stdout).imported !== size)
      throw new Error(`The import failed: ${stdout}${stderr}`);
    const usage: NodeJS.ResourceUsage = JSON.parse(stderr);
    const [cpu, megabytes] = [(usage.userCPUTime + usage.systemCPUTime) / 1e6, usage.maxRSS / 1024];
    const seconds = (performance.now() - start) / 1000;
    console.log(
      `${size} commits: ${seconds.toFixed(1)} s, ${cpu.toFixed(1)} s of Node's CPU, ${megabytes.toFixed(0)} MB at most`,
    );
    return { size, cpu, megabytes };
  } finally {
    repo.sandbox.remove();
  }
}

const [smallSize = 10_000, largeSize = 100_000] = process.argv.slice(2).map(Number).filter(Boolean);
const small = await measure(smallSize);
const large = await measure(largeSize);
const [growth, times] = [large.cpu / small.cpu, large.size / small.size];
console.log(
  `${times} times the commits take ${growth.toFixed(1)} times the CPU (target: at most ${times * MAX_GROWTH})`,
);
if (growth > times * MAX_GROWTH || large.megabytes >= MAX_MEGABYTES) process.exitCode = 1;
