import { join } from "node:path";
import { DESCRIBES_TRAILER } from "@whytrail/extract";
import { wrap } from "@whytrail/search/answer";
import { fail, ok, type Result, tryDecodeText } from "@whytrail/system";
import { listFirstTen, shorten } from "@whytrail/system/wording";
import { CommitRefused, readFileContent } from "@whytrail/workspace";
import { deliverablesOf } from "../deliverables/catalog.ts";
import { type PhaseRun, resultStep } from "../run/phase-run.ts";
import { WORKFLOW_PHASES } from "../schema.ts";
import { goalHeadline } from "../state/naming.ts";
import { waitingNoteIds } from "../state/retrospect.ts";
import type { LocatedWorkflow } from "../state/types.ts";
import { ownBranch, sortUncommitted } from "./files.ts";
import { testsRun } from "./tests-run.ts";

const SUBJECT_CHARACTERS = 64;
const BODY_COLUMNS = 72;
/** The engine's JSON. Read as text, its keys and digests could be taken for secrets. */
const REDACTED_BY_VALUE = /^(gates\/\w+|workflow|work|test-results|pr-evidence|simulated-data)\.json$/;

/** What is committed: the code with its spec and plan, the pull request's approved text, or the last gate's result. */
type CommitKind = "work" | "text" | "ending";

/** Commits the workflow's documents and the agents' code, and never a person's changes. */
export async function commitWork(phaseRun: PhaseRun, occasion: CommitKind): Promise<Result> {
  const { run, copies, located, prefix } = phaseRun;
  // Chosen and committed in one step, so that a resumed run goes by the files as they are then.
  return resultStep(phaseRun, "commit", async () => {
    const own = await ownBranch(located);
    if (!own.ok) return own;
    const { documents, code, mixed, others } = await sortUncommitted(located);
    if (mixed.length > 0 && occasion !== "ending") {
      return fail(
        `Both agents and you have uncommitted changes in ${listFirstTen(mixed)}. Commit what belongs to this feature yourself, and run again.`,
      );
    }
    const paths = pathsFor(located, occasion, documents, code);
    if (paths.length === 0) return ok();
    const garbled = paths.filter((path) => textToCheck(phaseRun, path) === undefined);
    if (garbled.length > 0)
      return fail(`${listFirstTen(garbled)} is not UTF-8 text, so nothing was committed. Save it as UTF-8.`);
    const unfit = paths.filter((path) => holdsSecret(phaseRun, path));
    if (unfit.length > 0)
      return fail(
        `${listFirstTen(unfit)} seems to hold a secret, so nothing was committed. Take it out, or list it under redact.allow.`,
      );
    const waiting = await waitingNoteIds(located);
    const holdsWork = occasion === "work" || (occasion === "text" && code.length > 0);
    const notes = holdsWork ? await testsRun(phaseRun, others.length === 0) : [];
    try {
      const commit = await copies.commit(prefix, {
        paths,
        message: messageFor(located, occasion, notes.length > 0),
        notes,
        waiting,
      });
      run.say(`Committed ${commit.slice(0, 7)} on ${own.value}.`);
      return ok();
    } catch (error) {
      if (!(error instanceof CommitRefused)) throw error;
      return fail(error.message);
    }
  });
}

/** People write deliverables and may leave notes beside them, and a handoff quotes what they wrote then. */
function holdsSecret(phaseRun: PhaseRun, path: string): boolean {
  const text = textToCheck(phaseRun, path) ?? "";
  return phaseRun.run.redactor.text(text) !== text;
}

/** Empty for code and for a binary file, such as a picture. Undefined for text that cannot be decoded. */
function textToCheck({ located: { repo, folder } }: PhaseRun, path: string): string | undefined {
  if (!path.startsWith(`${folder}/`) || REDACTED_BY_VALUE.test(path.slice(folder.length + 1))) return "";
  const bytes = readFileContent(join(repo.root, path))?.bytes ?? Buffer.alloc(0);
  return tryDecodeText(bytes) ?? (bytes.includes(0) ? "" : undefined);
}

/** New gate results alone make no commit before the end, or each look at CI would start it again. */
function pathsFor(
  { folder }: LocatedWorkflow,
  occasion: CommitKind,
  documents: string[],
  code: string[],
): string[] {
  if (occasion === "ending") return documents;
  const own = occasion === "text" ? documents : documents.filter((path) => path !== `${folder}/pr.md`);
  const deliverables = WORKFLOW_PHASES.flatMap(deliverablesOf).map(({ file }) => `${folder}/${file}`);
  return code.length > 0 || own.some((path) => deliverables.includes(path)) ? [...code, ...own] : [];
}

function messageFor(
  { workflow: { goal } }: LocatedWorkflow,
  occasion: CommitKind,
  hasNotes: boolean,
): string {
  if (occasion === "text") return "docs: add the approved text of the pull request";
  if (occasion === "ending") return "docs: record the workflow's last gate";
  const headline = shorten(goalHeadline(goal, SUBJECT_CHARACTERS), SUBJECT_CHARACTERS);
  const subject = `feat: ${headline.replace(/^\p{Lu}(?=\p{Ll})/u, (letter) => letter.toLowerCase())}`;
  if (goal.replace(/\s+/g, " ").replace(/\.$/, "") === headline) return subject;
  const body = wrap(`The goal was: ${goal}`, BODY_COLUMNS).join("\n");
  // The trailer keeps the body from being archived as a decision. A commit with notes gets it from `copies.commit`.
  return [subject, body, ...(hasNotes ? [] : [DESCRIBES_TRAILER])].join("\n\n");
}
