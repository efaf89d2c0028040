import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import type { ContextEntry } from "@whytrail/history";
import type { TestRepo } from "@whytrail/testing";

const SYLLABLES = "ba ce di fo gu ha ke li mo nu pa re si to vu wa xe yi zo qu".split(" ");
const VOCABULARY = 30_000;

/** The word of this rank. The first is in nearly every entry. */
export function word(rank: number): string {
  return [...(rank + 400).toString(20)].map((digit) => SYLLABLES[Number.parseInt(digit, 20)]).join("");
}

/** An entry of about 1 KB, whose words follow Zipf's law. The same `n` gives the same entry. */
export function syntheticEntry(n: number): ContextEntry {
  let seed = n + 1;
  const random = (): number => {
    seed = (Math.imul(seed ^ (seed >>> 15), 0x2c1b3c6d) + 0x9e3779b9) >>> 0;
    return seed / 2 ** 32;
  };
  const words = (amount: number, between = " "): string =>
    Array.from({ length: amount }, () => word(Math.floor(VOCABULARY ** random()))).join(between);
  const time = Date.UTC(2020, 0, 1) + n * 600_000;
  const hex = time.toString(16).padStart(12, "0");
  const id = `${hex.slice(0, 8)}-${hex.slice(8)}-7000-8000-${n.toString(16).padStart(12, "0")}`;
  const rejected = [{ option: words(3), reason: words(8) }];
  return {
    schema_version: "1.0.0",
    context_id: id,
    created_at: new Date(time).toISOString(),
    recorded_by: "whytrail",
    producer: { tool: "git" },
    git: { branch: "main", trailers: { "Context-Id": id } },
    summary: `feat: ${words(7)}`,
    decisions: [
      {
        title: words(6),
        rationale: words(36),
        tradeoffs: [],
        assumptions: [],
        rejected_alternatives: rejected,
        side_effects: [],
      },
    ],
    bugs: [],
    changes: { files: [`src/${words(2, "/")}.ts`, `src/${words(2, "/")}.ts`] },
    tests: [],
    privacy: { classification: "internal", redactions_applied: true },
  };
}

export function commitMessage({ summary, decisions, context_id }: ContextEntry): string {
  return `${summary}\n\n${decisions[0]?.rationale}\n\nContext-Id: ${context_id}\n`;
}

/** Makes `size` empty commits, each with its trailer, and writes their entries into archives of 1,000. */
export async function fillHistory(repo: TestRepo, size: number): Promise<void> {
  const archives = join(repo.dir, ".context/history/archives");
  mkdirSync(archives, { recursive: true });
  const git = spawn("git", ["fast-import", "--quiet"], {
    cwd: repo.dir,
    env: repo.sandbox.env,
    stdio: ["pipe", "inherit", "inherit"],
  });
  for (let n = 0; n < size; n++) {
    const entry = syntheticEntry(n);
    appendFileSync(join(archives, `${Math.floor(n / 1000)}.jsonl`), `${JSON.stringify(entry)}\n`);
    const message = commitMessage(entry);
    const who = `committer Test Author <author@example.com> ${Date.parse(entry.created_at) / 1000} +0000`;
    if (!git.stdin.write(`commit refs/heads/main\n${who}\ndata ${message.length}\n${message}\n`))
      await once(git.stdin, "drain");
  }
  git.stdin.end();
  await once(git, "close");
}
