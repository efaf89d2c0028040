// How many of the reasons that real commits state are found, and how much of what is listed is noise.
// `npm run bench -- reasons <folder> [name…] [--cli <whytrail.cjs>] [--all-decisions] [--misses]`, or the folder in
// WHYTRAIL_BENCH_REPOS. It holds a clone of each repository under the name of its labels in bench/reasons/, and is only
// read. `--all-decisions` also counts decisions without a reason, for a build that lists them.
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import type { ContextEntry } from "@whytrail/history";
import { cloneAt } from "./clone.ts";
import { type LabelledCommit, score } from "./reasons/score.ts";

/** Points at a reason in a commit's message, or in one of its files, so that no one else's text is kept here. */
interface Label {
  where: string;
  path?: string;
  span: [start: number, end: number];
}

interface LabelSet {
  repository: string;
  head: string;
  use?: string;
  commits: { sha: string; reasons: Label[] }[];
}

const LABELS = fileURLToPath(new URL("reasons/", import.meta.url));
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { cli: { type: "string" }, "all-decisions": { type: "boolean" }, misses: { type: "boolean" } },
});
const cli = resolve(values.cli ?? fileURLToPath(new URL("../dist/cli/whytrail.cjs", import.meta.url)));
const [folder = process.env.WHYTRAIL_BENCH_REPOS, ...only] = positionals;

const share = (part: number, whole: number): string =>
  `${part} of ${whole}${whole > 0 ? ` (${Math.round((100 * part) / whole)}%)` : ""}`;

function readQuotes(dir: string, { sha, reasons }: LabelSet["commits"][number]): LabelledCommit {
  const quote = ({ path, span }: Label): string => {
    const args = path ? ["cat-file", "blob", `${sha}:${path}`] : ["log", "-1", "--format=%B", sha];
    return execFileSync("git", ["-C", dir, ...args], { encoding: "utf8", maxBuffer: 2 ** 26 }).slice(...span);
  };
  return { sha, reasons: reasons.map((label) => ({ where: label.where, quote: quote(label) })) };
}

function measure({ repository, use, commits }: LabelSet, dir: string): void {
  const entries: ContextEntry[] = JSON.parse(
    execFileSync(process.execPath, [cli, "-C", dir, "history", "--json"], {
      stdio: "pipe",
      encoding: "utf8",
      maxBuffer: 2 ** 30,
    }),
  );
  const entriesOf = (sha: string) => entries.filter(({ git }) => git.commit_sha?.startsWith(sha));
  const { stating, found, listed, noise, misses } = score(
    commits.map((commit) => readQuotes(dir, commit)),
    entriesOf,
    values["all-decisions"] ?? false,
  );
  console.log(`${repository}${use ? ` (${use})` : ""}, ${commits.length} commits`);
  console.log(`  a true reason, of the commits that state one  ${share(found, stating)}`);
  console.log(`  a true reason, of all sampled commits         ${share(found, commits.length)}`);
  console.log(`  noise, of the listed decisions and causes     ${share(noise, listed)}`);
  const absent = commits.filter(({ sha }) => entriesOf(sha).length === 0).length;
  if (absent > 0) console.log(`  sampled commits that have no entry            ${absent}`);
  if (values.misses) for (const miss of misses) console.log(`    ${miss}`);
}

const names = readdirSync(LABELS).flatMap((file) => (file.endsWith(".json") ? basename(file, ".json") : []));
for (const name of only.length > 0 ? only : names) {
  if (!names.includes(name))
    throw new Error(`${name} has no labels. There are labels for ${names.join(", ")}.`);
  const set: LabelSet = JSON.parse(readFileSync(join(LABELS, `${name}.json`), "utf8"));
  const source = folder && resolve(folder, name);
  if (!source || !existsSync(source)) {
    console.log(`${set.repository}: skipped. Clone it into a folder, and name that in WHYTRAIL_BENCH_REPOS.`);
    continue;
  }
  const dir = mkdtempSync(join(tmpdir(), "whytrail-reasons-"));
  try {
    cloneAt(source, set.head, dir);
    measure(set, dir);
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
}
