import type { ReplyForm } from "@whytrail/engine";
import { fail, ok, type Result } from "@whytrail/system";
import { oneLine } from "@whytrail/system/wording";
import { deliverablesOf } from "../deliverables/catalog.ts";
import { handoffFile } from "../deliverables/handoff.ts";
import type { EditRequest, GateVerdict, Material, Work } from "../gate.ts";
import { FIX_REPLY, isCode, whyFixNotKept } from "../gates/fix.ts";
import { beginWork, type PhaseRun, verbatimStep } from "../run/phase-run.ts";
import { blankDeliverables, openDeliverables } from "../work/authorship.ts";
import { AUTHORS } from "./prompts/by-phase.ts";

const TRIES = 2;
/** How often an author may fix what the checks or the phase gate find. The review and test loops have their own limits. */
export const MAX_MENDS = 2;
const QUOTED_CHARACTERS = 300;

/** Orders go into the reply's instructions, since a project may replace the role's prompt but not those. */
export const replyWithOrders = (orders: string): ReplyForm<string> => ({
  ...FIX_REPLY,
  instructions: `${orders}\n\n${FIX_REPLY.instructions}`,
});

/** The summary of the earlier phases' documents, for authors. Reviewers get the documents whole. */
export const readHandoff = async (work: Work): Promise<Material> => ({
  "The handoff": await work.read("handoff", handoffFile(work.phase)),
});

/** Succeeds only if a file really changed, whatever the author says. */
export async function runAuthor(work: Work, edit: EditRequest<string>): Promise<Result> {
  let problem: string | undefined;
  for (let go = 1; go <= TRIES; go++) {
    const material = { ...edit.material, "Why the last try was not kept": problem };
    const [edited] = await work.edit(`try-${go}`, [{ ...edit, material }]);
    if (!edited) break;
    if (edited.changed.length > 0) return ok();
    // A failed turn has been retried already, also by the fallback agent.
    const { turn } = edited;
    if (!turn.ok) return fail(turn.isBlocked ? turn.reason : `No agent gave a reply. ${turn.reason}`);
    const said =
      go === TRIES && !edited.refused ? ` It said: "${oneLine(turn.value, QUOTED_CHARACTERS)}"` : "";
    problem = `${whyFixNotKept(edited)}${said}`;
  }
  return fail(problem ?? "It changed nothing.");
}

/** Fills in the blank deliverables, or mends the agents' own after a failure. */
export async function writeDeliverables(
  phaseRun: PhaseRun,
  {
    failure,
    material = readHandoff,
  }: { failure?: GateVerdict; material?: (work: Work) => Promise<Material> } = {},
): Promise<Result> {
  const { located, phase } = phaseRun;
  const files = await verbatimStep(phaseRun, "files", () =>
    (failure ? openDeliverables : blankDeliverables)(located, phase),
  );
  if (files.length === 0)
    return failure ? fail("A person wrote or approved the text, so no agent changes it.") : ok();
  const work = beginWork(phaseRun, "author", `${failure ? "Mending" : "Writing"} ${files.join(", ")}`);
  const wanted = deliverablesOf(phase).filter(({ file }) => files.includes(file));
  const paths = files.map((file) => `${located.folder}/${file}`);
  const orders = [
    `${failure ? "Mend what the gate found in" : "Write"} these files, and change no other. Keep the templates' headings, and leave no placeholder.`,
    ...wanted.map(({ file, purpose }) => `- ${located.folder}/${file}: ${purpose}`),
  ];
  const written = await runAuthor(work, {
    role: AUTHORS[phase],
    material: {
      ...Object.fromEntries(wanted.map(({ file, template }) => [`The template of ${file}`, template])),
      ...(await material(work)),
      ...failureMaterial(failure),
    },
    reply: replyWithOrders(orders.join("\n")),
    may: (path) => paths.includes(path),
  });
  return written.ok
    ? written
    : fail(`The author did not ${failure ? "mend" : "write"} ${files.join(", ")}. ${written.reason}`);
}

/** `task` is the one after which the checks failed. */
export async function mendCode(phaseRun: PhaseRun, failure: GateVerdict, task?: string): Promise<Result> {
  const work = beginWork(phaseRun, "author", `Mending what the ${task ? "checks" : "phase gate"} found`);
  const written = await runAuthor(work, {
    role: AUTHORS[phaseRun.phase],
    material: {
      ...(task ? { "The task that was just written": task } : await readHandoff(work)),
      ...failureMaterial(failure),
    },
    reply: replyWithOrders("Your piece is to mend the cause of what the gate found."),
    may: isCode,
  });
  return written.ok ? written : fail(`The developer did not mend it. ${written.reason}`);
}

function failureMaterial(failure: GateVerdict | undefined): Material {
  const findings = (failure?.findings ?? []).map(
    ({ severity, file, line, text }) => `- ${severity} ${[file, line].filter(Boolean).join(":")}: ${text}`,
  );
  return { "What the gate found": failure && [failure.reason, ...findings].join("\n") };
}
