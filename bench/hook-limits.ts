// The hook's peak memory, and how often a rebase starts Node: npm run bench -- hook-limits
// Needs GNU time, whose figure is that of the largest process: Node, or a git that the hook started.
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { createRepo, type TestRepo } from "@whytrail/testing";

const range = (length: number): number[] => Array.from({ length }, (_, n) => n);
const source = (n: number): string =>
  `// Step ${n} retries because the proxy drops calls.\nexport const step${n} = ${n};\n`;

const COMMITS: Record<string, () => Record<string, string>> = {
  "one file": () => ({ "a.ts": source(0) }),
  "10,000 files": () => Object.fromEntries(range(10_000).map((n) => [`src/${n % 100}/${n}.ts`, source(n)])),
  "a 200 MB file": () => ({ "dump.sql": "insert into t values (1, 'some text');\n".repeat(5_400_000) }),
};

function withRepo(use: (repo: TestRepo) => void): void {
  const repo = createRepo();
  try {
    repo.whytrail(["init"]);
    repo.git("add", "-A");
    repo.git("commit", "-m", "start");
    use(repo);
  } finally {
    repo.sandbox.remove();
  }
}

function writeScript(repo: TestRepo, path: string, body: string): void {
  repo.write({ [path]: `#!/bin/sh\n${body}\n` });
  chmodSync(join(repo.dir, path), 0o755);
}

for (const [name, files] of Object.entries(COMMITS)) {
  withRepo((repo) => {
    writeScript(repo, ".git/hooks/pre-commit.real", repo.read(".git/hooks/pre-commit"));
    writeScript(repo, ".git/hooks/pre-commit", '/usr/bin/time -o ../peak -f %M "$0.real"');
    repo.write(files());
    repo.git("add", "-A");
    const { stderr } = repo.run("git", ["commit", "-q", "-m", "feat: add it"]);
    if (!stderr.includes("sealed as")) throw new Error(stderr);
    console.log(`Peak memory for ${name}: ${Math.round(Number(repo.read("../peak")) / 1024)} MB`);
  });
}

withRepo((repo) => {
  repo.git("branch", "upstream");
  for (const n of range(50)) repo.commit(`feat: step ${n}`, { [`${n}.ts`]: source(n) });
  repo.git("switch", "upstream");
  repo.commit("feat: move on", { "upstream.ts": "" });
  writeScript(repo, "../node", `printf . >> ../starts; exec '${process.execPath}' "$@"`);
  const launch = ".git/whytrail/launch.sh";
  repo.write({ [launch]: repo.read(launch).replace(/^whytrail_node=.*/m, "whytrail_node=../node") });
  repo.git("rebase", "upstream", "main");
  console.log(`Node starts in a rebase of 50 commits: ${repo.read("../starts").length}`);
});
