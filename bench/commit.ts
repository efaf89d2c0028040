// What whytrail adds to a commit, counted in empty Node hooks: npm run bench -- commit
import { chmodSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { ClaudeTranscript, createRepo, type TestRepo } from "@whytrail/testing";
import { type Contender, interleave } from "./measure.ts";
import { syntheticEntry } from "./synthetic-history.ts";

const ROUNDS = Number(process.env.WHYTRAIL_BENCH_ROUNDS ?? 40);
const LORE = createRequire(import.meta.url)
  .resolve("lore-protocol/package.json")
  .replace(/package\.json$/, "bin/lore.js");
const repos: TestRepo[] = [];

function must({ status, stderr }: { status: number | null; stderr: string }): void {
  if (status !== 0) throw new Error(stderr);
}

const range = (length: number): number[] => Array.from({ length }, (_, n) => n);

const SIZES = {
  small: (): Record<string, string> => ({}),
  "20,000 files": () => Object.fromEntries(range(20_000).map((n) => [`lib/${n % 200}/${n}.ts`, `// ${n}\n`])),
  "100,000 entries": () =>
    Object.fromEntries(
      range(800).map((archive) => [
        `.context/history/archives/${archive}.jsonl`,
        range(125)
          .map((n) => `${JSON.stringify(syntheticEntry(archive * 125 + n))}\n`)
          .join(""),
      ]),
    ),
};

function startRepo(files: Record<string, string> = {}, layout?: string): TestRepo {
  const repo = createRepo();
  repos.push(repo);
  repo.write({ "src/app.ts": "", ...files });
  if (layout) {
    must(repo.whytrail(["init"]));
    if (layout === "split") repo.git("remote", "add", "origin", "../origin");
  }
  repo.git("add", "-A");
  must(repo.run("git", ["commit", "-q", "-m", "start"], { env: { WHYTRAIL: "0" } }));
  repo.git("gc", "-q");
  return repo;
}

/** What each round changes, and its message. */
const WORK = {
  plain: (round: number) => ({
    code: `const limit = ${round};\nconsole.log(limit);\n`,
    message: `feat: raise the limit to ${round}`,
  }),
  reasoned: (round: number) => ({
    code: range(round + 10)
      .map((n) => `export const limit${n} = ${n};\n`)
      .join(""),
    message: `feat: add limit ${round}\n\nLarge imports timed out, because one limit served every tenant.`,
  }),
};

function contender(
  name: string,
  repo: TestRepo,
  {
    work = WORK.reasoned,
    commit,
    before,
  }: { work?: typeof WORK.plain; commit?(message: string): void; before?(): void } = {},
): Contender {
  let count = 0;
  return {
    name,
    prepare() {
      repo.write({ "src/app.ts": work(++count).code });
      repo.git("add", "src/app.ts");
      before?.();
    },
    run() {
      const { message } = work(count);
      if (commit) commit(message);
      else must(repo.run("git", ["commit", "-m", message]));
    },
  };
}

function emptyHook(): Contender {
  const repo = startRepo();
  repo.write({
    ".git/empty.cjs": "",
    ".git/hooks/post-commit": `#!/bin/sh\nexec '${process.execPath}' .git/empty.cjs\n`,
  });
  chmodSync(join(repo.dir, ".git/hooks/post-commit"), 0o755);
  return contender("empty Node hook", repo);
}

function lore(): Contender {
  const repo = startRepo();
  return contender("lore commit", repo, {
    work: WORK.plain,
    commit: (message) => must(repo.run(process.execPath, [LORE, "commit", "--intent", message])),
  });
}

function withNote(): Contender {
  const repo = startRepo({}, "split");
  const note = [
    "log",
    "--decision",
    "Raise the limit",
    "--reason",
    "imports time out",
    "--rejected",
    "No limit | memory",
  ];
  return contender("whytrail, split, small, with a note", repo, { before: () => must(repo.whytrail(note)) });
}

function unverified(): Contender {
  const repo = startRepo({}, "split");
  return contender("whytrail, split, small, --no-verify", repo, {
    commit: (message) => must(repo.run("git", ["commit", "--no-verify", "-m", message])),
    before: () => must(repo.whytrail(["flush"])),
  });
}

const TRANSCRIPT_BYTES = 50 * 1024 * 1024;
const TOOL_OUTPUT = range(200)
  .map((n) => `${n}\tconst value${n} = "line of a file";\n`)
  .join("");

/** A turn of about 200 KB: twenty files read, a cause given, and an edit. */
function takeTurn(talk: ClaudeTranscript, round: number, file: string): void {
  talk.prompt(`Imports fail for tenant ${round}`);
  for (const n of range(20))
    talk.say(`I will read part ${n}.`).tool("Read", { file_path: `/lib/${n}.ts` }, TOOL_OUTPUT);
  talk.say(
    `## Root cause\n\n\`tenantQuota${round}\` was read before \`loadPlanLimits\` had added the plan, so each limit was zero.`,
  );
  talk.edit(file, `export const tenantQuota${round} = loadPlanLimits(${round}) || readBefore(ZERO);\n`);
}

/** Conversations are on. Each commit must take a quote, unless the edits are the person's own. */
function withTranscript(match: "by id" | "by edits" | "no match" | "off"): Contender {
  const repo = startRepo({ "src/quota.ts": "" }, "split");
  if (match !== "off") must(repo.whytrail(["conversations", "on"]));
  const talk = new ClaudeTranscript(repo);
  let turn = 0;
  do takeTurn(talk, ++turn, "earlier.ts");
  while (statSync(talk.path).size < TRANSCRIPT_BYTES);
  const quotes = match.startsWith("by");
  return contender(`whytrail, split, small, 50 MB transcript, ${match}`, repo, {
    before() {
      takeTurn(talk, ++turn, "src/quota.ts");
      if (match === "no match") repo.write({ "src/quota.ts": `export const byHand = ownChoice(${turn});\n` });
      repo.git("add", "src/quota.ts");
    },
    commit(message) {
      const outcome = repo.run("git", ["commit", "-m", message], { env: match === "by id" ? talk.env : {} });
      must(outcome);
      if (outcome.stderr.includes("1 quote") !== quotes)
        throw new Error(`Wrong quotes ${match}: ${outcome.stderr}`);
    },
  });
}

try {
  const contenders = [
    emptyHook(),
    lore(),
    withNote(),
    contender("whytrail, split, small, no reason or export", startRepo({}, "split"), { work: WORK.plain }),
    unverified(),
    ...(["off", "by id", "by edits", "no match"] as const).map(withTranscript),
  ];
  for (const [size, makeFiles] of Object.entries(SIZES)) {
    const files = makeFiles();
    contenders.push(contender(`no hook, ${size}`, startRepo(files)));
    for (const layout of ["split", "single"])
      contenders.push(contender(`whytrail, ${layout}, ${size}`, startRepo(files, layout)));
  }
  const times = interleave(contenders, ROUNDS);
  const sizeOf = (name: string): string => Object.keys(SIZES).find((size) => name.includes(size)) ?? "small";
  const added = (name: string): number =>
    (times.get(name) ?? 0) - (times.get(`no hook, ${sizeOf(name)}`) ?? 0);
  const rounded = (value: number, digits: number): number => Number(value.toFixed(digits));
  const row = (name: string): Record<string, number> => ({
    ms: rounded(times.get(name) ?? 0, 1),
    ...(!name.startsWith("no hook") && {
      "added, in empty Node hooks": rounded(added(name) / added("empty Node hook"), 2),
    }),
    ...(name.includes("transcript") && {
      "more than when off": rounded(
        (added(name) - added(name.replace(/[^,]+$/, " off"))) / added("empty Node hook"),
        2,
      ),
    }),
    ...(name.startsWith("whytrail") &&
      sizeOf(name) !== "small" && {
        "against small": rounded(added(name) / added(name.replace(sizeOf(name), "small")), 2),
      }),
  });
  console.log(
    `One commit, with a reason in its body and a new export; the median of ${ROUNDS} interleaved rounds`,
  );
  console.table(Object.fromEntries([...times.keys()].map((name) => [name, row(name)])));
} finally {
  for (const repo of repos) repo.sandbox.remove();
}
