import { trimOutput } from "@whytrail/workspace";
import type { Work } from "../../gate.ts";
import { TEST_FIXER } from "../../prompts/test-fixer.ts";
import { FIX_REPLY, isCode, whyFixNotKept } from "../fix.ts";
import { readDocuments } from "../own-files.ts";
import type { CaseBoard } from "./board.ts";

const MAX_CASES_SHOWN = 100;
const OUTPUT_CHARACTERS = 60_000;
const MAX_FILES = 50;

/** One fixer gets all of a round's failures, since they often share a cause. Gives whether it could try. */
export async function fixCases(work: Work, board: CaseBoard): Promise<boolean> {
  const material = {
    ...(await readDocuments(work, ["spec.md", "plan.md"])),
    "Cases that do not pass": failuresText(board),
    "Earlier attempts": attemptsText(board),
  };
  const [edited] = await work.edit("fix", [{ role: TEST_FIXER, material, reply: FIX_REPLY, may: isCode }]);
  const last = board.rounds.at(-1);
  if (edited && last)
    last.fix = { changed: edited.changed.slice(0, MAX_FILES), problem: whyFixNotKept(edited) };
  return !(edited && !edited.turn.ok && edited.turn.isBlocked);
}

function failuresText(board: CaseBoard): string {
  const open = board.open().filter(({ id }) => board.of(id).status !== "blocked");
  const shown = open.slice(0, MAX_CASES_SHOWN);
  const room = Math.floor(OUTPUT_CHARACTERS / shown.length);
  const texts = shown.map(({ id, title, command }) => {
    const { status, reason, output = "" } = board.of(id);
    return `## ${id} (${status}): ${title}\n$ ${command}\n${reason}\n${trimOutput(output, room)}`;
  });
  return [...texts, ...(open.length > shown.length ? [`And ${open.length - shown.length} more.`] : [])].join(
    "\n\n",
  );
}

function attemptsText({ rounds }: CaseBoard): string {
  return rounds
    .flatMap(({ scope, round, fix }) =>
      fix
        ? `- After ${scope} round ${round}, changed: ${fix.changed.join(", ") || "nothing"}. ${fix.problem ?? ""}`
        : [],
    )
    .join("\n");
}
