// How many commits gain a quote from their conversation, and how many of the quotes are a true reason.
// `npm run bench -- conversations <clone of entireio/cli> [--held-out] [--dump <file>]`. The clone is only read.
// The rules are tuned on checkpoints whose id starts with 0–7, and `--held-out` takes the others. `--dump` writes a
// line of JSON for each commit with quotes, for a judge. The model-labelled verdicts are in bench/conversations/.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { pickQuotes, stretchOfCommit } from "@whytrail/conversations";
import { readDiff } from "@whytrail/git";
import type { Bug, Decision } from "@whytrail/history";
import { type LinkedCommit, linkedCommits } from "./conversations/checkpoints.ts";
import { readEvents } from "./conversations/read-events.ts";
import { quoteHash, readVerdicts } from "./conversations/verdicts.ts";

interface Outcome {
  sha: string;
  isReadable: boolean;
  isMatched: boolean;
  quotes: ({ hash: string } & (Decision | Bug))[];
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { "held-out": { type: "boolean", default: false }, dump: { type: "string" } },
});

const share = (part: number, whole: number): string =>
  `${part} of ${whole}${whole > 0 ? ` (${Math.round((100 * part) / whole)}%)` : ""}`;

async function quoteCommit(clone: string, commit: LinkedCommit, scratch: string): Promise<Outcome> {
  const { sha, message, authoredAt, transcripts } = commit;
  const outcome: Outcome = { sha, isReadable: false, isMatched: false, quotes: [] };
  const changes = await readDiff(clone, { parent: `${sha}^`, commit: sha, context: 0 });
  const files = changes.files.map(({ path }) => path);
  for (const blob of transcripts) {
    const all = readEvents(clone, blob, scratch);
    if (!all) continue;
    outcome.isReadable = true;
    // A hook sees neither what came later nor its own commit's success. Git's time is cut to the second.
    const end = all.findIndex(({ at = 0, kind }) => at >= authoredAt + (kind === "committed" ? 0 : 1000));
    const stretch = stretchOfCommit(end < 0 ? all : all.slice(0, end), changes, undefined);
    if (!stretch) continue;
    outcome.isMatched = true;
    const { decisions, bugs } = pickQuotes(stretch.events, { files, message });
    for (const quote of [...decisions, ...bugs]) {
      const hash = quoteHash(sha, quote);
      if (!outcome.quotes.some((other) => other.hash === hash)) outcome.quotes.push({ hash, ...quote });
    }
  }
  return outcome;
}

function report(outcomes: Outcome[]): void {
  const half = values["held-out"] ? "held-out" : "tuning";
  const verdicts = readVerdicts(fileURLToPath(new URL(`conversations/${half}.tsv`, import.meta.url)));
  const readable = outcomes.filter(({ isReadable }) => isReadable).length;
  const matched = outcomes.filter(({ isMatched }) => isMatched).length;
  const quoted = outcomes.filter(({ quotes }) => quotes.length > 0);
  const judged = quoted.flatMap(({ quotes }) => quotes.map(({ hash }) => verdicts.get(hash)));
  const gaining = quoted.filter(({ quotes }) => quotes.some(({ hash }) => verdicts.get(hash))).length;
  console.log(`entireio/cli, ${half} half, model-labelled`);
  console.log(`  commits whose transcript is in the clone  ${share(readable, outcomes.length)}`);
  console.log(`    matched by their edits                  ${share(matched, readable)}`);
  console.log(`    with a quote                            ${share(quoted.length, readable)}`);
  console.log(`    with a true reason                      ${share(gaining, readable)}`);
  console.log(
    `  quotes that are a true reason             ${share(judged.filter(Boolean).length, judged.length)}`,
  );
  const unjudged = judged.filter((verdict) => verdict === undefined).length;
  if (unjudged > 0) console.log(`  quotes with no verdict, counted as false  ${unjudged}`);
  if (values.dump)
    writeFileSync(
      values.dump,
      quoted.map(({ sha, quotes }) => `${JSON.stringify({ sha, quotes })}\n`).join(""),
    );
}

if (positionals[0]) {
  const clone = resolve(positionals[0]);
  const scratch = mkdtempSync(join(tmpdir(), "whytrail-conversations-"));
  try {
    const outcomes: Outcome[] = [];
    for (const commit of linkedCommits(clone, values["held-out"])) {
      outcomes.push(await quoteCommit(clone, commit, scratch));
    }
    report(outcomes);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
} else console.log("Skipped. Give the folder of a full clone of entireio/cli.");
