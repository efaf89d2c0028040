import { createRepo, type TestRepo } from "@whytrail/testing";

export function whytrail(repo: TestRepo, ...args: string[]): string {
  const { status, stdout, stderr } = repo.whytrail(args);
  if (status !== 0) throw new Error(`whytrail ${args.join(" ")} exited ${status}\n${stderr}`);
  return stdout;
}

export function initialised(repo: TestRepo): TestRepo {
  whytrail(repo, "init");
  repo.git("add", "--all");
  repo.git("commit", "-m", "chore: set up whytrail");
  return repo;
}

export function headEntryId(repo: TestRepo): string {
  return repo.git("log", "-1", "--format=%(trailers:key=Context-Id,valueonly)").trim();
}

/** Three real commits on top of 35 older entries in another tool's format. */
export function sampleRepo(): TestRepo {
  const repo = createRepo();
  const older = Array.from({ length: 35 }, (_, at) =>
    JSON.stringify({
      id: `old/${at} 100%`,
      date: new Date(Date.UTC(2024, 0, 1 + at, 12)),
      summary: `docs: chapter ${at}`,
    }),
  );
  repo.commit("chore: keep earlier history", {
    ".context/history/archives/2024.jsonl": `${older.join("\n")}\n`,
  });
  initialised(repo);
  whytrail(
    repo,
    "log",
    "--decision",
    "Keep jobs in Postgres",
    "--reason",
    "One backup covers both",
    "--rejected",
    "Redis | a second store to run",
  );
  repo.commit("feat(jobs): add a queue", {
    "src/jobs/queue.ts": `export const table = "jobs";\nexport const columns = "${"a_long_column_name,".repeat(20)}";\n`,
    [`src/${"deeply-nested-folder/".repeat(6)}worker.ts`]: "export {};\n",
  });
  repo.commit(
    "fix(billing): stop charging twice\n\nRoot cause: retries had no idempotency key\nLesson: key every retry",
    {
      "src/billing/charge.ts": "export const key = crypto.randomUUID();\n",
    },
  );
  return repo;
}
