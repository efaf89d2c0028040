import { parseAs } from "@whytrail/engine";
import { oneLine } from "@whytrail/system/wording";
import { readCases } from "../gates/tests/cases.ts";
import { CASES_FILE, RESULTS_FILE, testResultsSchema } from "../gates/tests/schema.ts";
import type { WorkflowPhase } from "../schema.ts";
import { deliverablesOf, type ReadFile } from "./catalog.ts";
import { readOutline } from "./outline.ts";
import { readPlan } from "./plan.ts";

const FILE_CHARACTERS = 3000;
const LINE_CHARACTERS = 300;

/** The files that describe a phase's work. For dev that is the plan, which lists its tasks. */
export function phaseFiles(phase: WorkflowPhase): string[] {
  if (phase === "dev") return ["plan.md"];
  return phase === "test" ? [RESULTS_FILE] : deliverablesOf(phase).map(({ file }) => file);
}

/** A phase's deliverables in a few thousand characters each. It says what it leaves out. */
export function summarizePhase(phase: WorkflowPhase, read: ReadFile): string {
  return phaseFiles(phase)
    .map((file) => {
      const text = read(file);
      if (text === undefined) return `### ${file}\n\nMissing.`;
      const blocks =
        phase === "dev"
          ? [readPlan(text).tasks.map(({ number, title }) => `${number}. ${title}`)]
          : blocksOf(file, text);
      return `### ${file}\n\n${shortened(blocks)}`;
    })
    .join("\n\n");
}

function blocksOf(file: string, text: string): string[][] {
  if (file === CASES_FILE)
    return [readCases(text).cases.map(({ id, scope, title }) => `- ${id} (${scope}): ${title}`)];
  if (file === RESULTS_FILE) {
    const results = parseAs(testResultsSchema, text);
    if (!results) return [["It cannot be read."]];
    const cases = results.cases.map(({ id, status }) => `- ${id}: ${status}`);
    return [[`Outcome: ${results.outcome}.`, ...cases]];
  }
  const blocks: string[][] = [[]];
  for (const { text: row, level } of readOutline(text)) {
    if (level) blocks.push([`**${row}**`]);
    else blocks.at(-1)?.push(row);
  }
  return blocks;
}

/** Each section gets a line in turn, so that a long one does not crowd out the last. */
function shortened(blocks: string[][]): string {
  const rows = blocks
    .flatMap((block) => block.map((text, depth) => ({ text: oneLine(text, LINE_CHARACTERS), depth })))
    .map((row, at) => ({ ...row, at }));
  let room = FILE_CHARACTERS;
  const kept = [...rows]
    .sort((a, b) => a.depth - b.depth)
    .filter(({ text }) => {
      room -= text.length + 1;
      return room >= 0;
    })
    .sort((a, b) => a.at - b.at);
  const cut = rows.length - kept.length;
  return [
    ...kept.map(({ text }) => text),
    ...(cut > 0
      ? [
          `(Shortened from several sections: ${cut} more lines are in the file. Read it before you rely on this.)`,
        ]
      : []),
  ].join("\n");
}
