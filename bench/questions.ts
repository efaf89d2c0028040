// How often a why-question in the asker's own words gets its answer, and how often one that has none is told so.
// `npm run bench -- questions <folder> [name…] [--misses] [--words] [--model <name>] [--keep <folder>]`, or the folder in
// WHYTRAIL_BENCH_REPOS. It holds a clone of each repository under the name of its labels in bench/questions/, and is
// only read. `--words` leaves out search by meaning, and `--keep` keeps the indexes and vectors for the next run.
import { type EntryPage, type FoundEntry, findEntries } from "@whytrail/search";
import { leadOf } from "@whytrail/search/answer";
import { formatEntries } from "../apps/cli/src/entries/format.ts";
import { formatLead } from "../apps/cli/src/entries/format-lead.ts";
import { plainFts } from "./quality/baselines.ts";
import { inEachClone, options } from "./quality/each-clone.ts";
import { searchesOf } from "./quality/searches.ts";
import { type Label, readLabelSets, readQuote, shows } from "./questions/labels.ts";

type Page = Pick<EntryPage, "entries" | "answered" | "answer">;

/** What each measure says of one question. A measure that does not apply to it is left out. */
type Outcome = Partial<Record<(typeof MEASURES)[number], boolean>>;

const MEASURES = [
  "top five",
  "reason shown",
  "top five, and strong",
  "unanswerable admitted",
  "answerable called unanswered",
  "lead is the right commit",
  "lead shows the reason",
] as const;

/** What `whytrail search` prints for one of a page's entries. */
function printed(page: Page, entry: FoundEntry, question: string): string {
  const lead = leadOf(page);
  return lead?.entry === entry
    ? [formatLead(lead, question), ...formatEntries([lead.rest], question)].join("\n")
    : [...formatEntries([entry], question)].join("\n");
}

function judge(page: Page, question: string, answers: (Label & { quote: string })[]): Outcome {
  const labelsOf = ({ git }: FoundEntry) => answers.filter(({ sha }) => sha === git.commit_sha);
  const hasReason = (entry: FoundEntry, text: string): boolean =>
    labelsOf(entry).some(({ quote }) => shows(text, quote));
  const right = page.entries.filter((entry) => labelsOf(entry).length > 0);
  const lead = leadOf(page);
  return {
    ...(answers.length === 0
      ? { "unanswerable admitted": !page.answered }
      : {
          "top five": right.length > 0,
          "reason shown": right.some((entry) => hasReason(entry, printed(page, entry, question))),
          "top five, and strong": right.some(({ match }) => match !== "weak"),
          "answerable called unanswered": !page.answered,
        }),
    ...(lead && {
      "lead is the right commit": right.includes(lead.entry),
      "lead shows the reason": hasReason(lead.entry, formatLead(lead, question)),
    }),
  };
}

/** It admits that nothing answers only when it finds nothing. */
function asPages(all: FoundEntry[]): (question: string) => Promise<Page> {
  const find = plainFts(all);
  const bySha = new Map(all.map((entry) => [entry.git.commit_sha, entry]));
  return async (question) => {
    const entries = (await find(question)).flatMap((sha) => bySha.get(sha) ?? []);
    return { entries, answered: entries.length > 0 };
  };
}

function report(title: string, byMethod: Map<string, Outcome[]>): void {
  const row = (label: string, cells: string[]): void =>
    console.log(`  ${label.padEnd(30)}${cells.map((cell) => cell.padEnd(20)).join("")}`.trimEnd());
  console.log(title);
  row("", [...byMethod.keys()]);
  for (const measure of MEASURES) {
    const cells = [...byMethod.values()].map((outcomes) => {
      const all = outcomes.flatMap((outcome) => outcome[measure] ?? []);
      const count = all.filter(Boolean).length;
      return all.length > 0 ? `${count} of ${all.length} (${Math.round((100 * count) / all.length)}%)` : "-";
    });
    row(measure, cells);
  }
}

const byUse = new Map<string, Map<string, Outcome[]>>();

await inEachClone(readLabelSets(), async ({ repository, use, questions }, dir) => {
  const methods = { ...(await searchesOf(dir)), "plain FTS5": asPages((await findEntries(dir)).entries) };
  const labelled = questions.map(({ question, answers }) => ({
    question,
    answers: answers.map((label) => ({ ...label, quote: readQuote(dir, label) })),
  }));
  const own = new Map<string, Outcome[]>();
  const together = byUse.get(use) ?? new Map<string, Outcome[]>();
  for (const [name, search] of Object.entries(methods)) {
    const outcomes: Outcome[] = [];
    for (const { question, answers } of labelled) {
      const outcome = judge(await search(question), question, answers);
      outcomes.push(outcome);
      const missed = MEASURES.find(
        (measure) => outcome[measure] === (measure === "answerable called unanswered"),
      );
      if (options.misses && own.size === 0 && missed) console.log(`    ${missed}: ${question}`);
    }
    own.set(name, outcomes);
    together.set(name, [...(together.get(name) ?? []), ...outcomes]);
  }
  byUse.set(use, together);
  report(`${repository} (${use})`, own);
});

for (const [use, together] of byUse) report(`\nAll that are ${use}`, together);
