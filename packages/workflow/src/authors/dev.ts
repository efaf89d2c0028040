import { pathDigest } from "@whytrail/engine";
import { fail, ok, type Result } from "@whytrail/system";
import { readPlan } from "../deliverables/plan.ts";
import type { EditRequest } from "../gate.ts";
import { isCode } from "../gates/fix.ts";
import { runChecks } from "../run/checks.ts";
import { beginWork, type PhaseRun, verbatimStep, withinStep } from "../run/phase-run.ts";
import { setUpWorktree } from "../run/set-up.ts";
import { readWorkflowFile } from "../state/files.ts";
import { addToWorkRecord, readWorkRecord } from "../work/record.ts";
import { AUTHORS } from "./prompts/by-phase.ts";
import { MAX_MENDS, mendCode, readHandoff, replyWithOrders, runAuthor } from "./write.ts";

const TICKED = /^[ \t]*(?:[-*+]|\d{1,9}[.)]|#{1,6})[ \t]+\[x\]/i;

/** Has the developer do the plan's open tasks in order, with the project's checks after each. */
export async function developTasks(phaseRun: PhaseRun): Promise<Result> {
  const { run, located, prefix } = phaseRun;
  const tasks = await verbatimStep(phaseRun, "tasks", () => {
    const text = run.redactor.text(readWorkflowFile(located, "plan.md") ?? "");
    const [rows, done] = [text.split("\n"), readWorkRecord(located).tasks];
    const seen: string[] = [];
    return readPlan(text).tasks.map((task) => {
      // Keyed by its text and not its number, so that a task keeps its state when another is put before it.
      const words = `${task.title}\n${task.detail}`;
      const key = pathDigest(`${seen.filter((other) => other === words).length} ${words}`);
      seen.push(words);
      return { ...task, key, isDone: done.includes(key) || TICKED.test(rows[task.line - 1] ?? "") };
    });
  });
  for (const task of tasks.filter(({ isDone }) => !isDone)) {
    const { number, title, detail, key } = task;
    const piece = withinStep(phaseRun, `after-task-${number}`);
    // First, so that the developer's copy has the dependencies too.
    const ready = await setUpWorktree(piece);
    if (!ready.ok) return ready;
    const work = beginWork(phaseRun, `task-${number}`, `Working on task ${number} of ${tasks.length}`);
    const done = tasks.filter(({ isDone }) => isDone).map((one) => one.number);
    const text = `${number}. ${title}\n${detail}`;
    const edit: EditRequest<string> = {
      role: AUTHORS.dev,
      material: { ...(await readHandoff(work)), "Tasks that are done": done.join(", "), "Your task": text },
      reply: replyWithOrders(`Your piece is task ${number} of ${located.folder}/plan.md.`),
      may: isCode,
    };
    const written = await runAuthor(work, edit);
    if (!written.ok) {
      return fail(
        `Task ${number} is not done: ${title} ${written.reason} Run again, or do it yourself and tick it in plan.md with [x].`,
      );
    }
    await run.step(`${prefix}/task-${number}-done`, () => addToWorkRecord(located, { tasks: [key] }));
    task.isDone = true;
    const checked = await passChecks(
      piece,
      text,
      tasks.some(({ isDone }) => !isDone),
    );
    if (!checked.ok) return fail(`Task ${number} is written, but the checks do not pass. ${checked.reason}`);
  }
  return ok();
}

/** A failure goes back to the developer while it is clear which task caused it. */
async function passChecks(phaseRun: PhaseRun, task: string, isEarly: boolean): Promise<Result> {
  for (let mends = 0; ; mends++) {
    const go = withinStep(phaseRun, `go-${mends + 1}`);
    const failure = await runChecks(go, { isEarly });
    if (!failure) return ok();
    // No edit helps against a refused command.
    if (mends === MAX_MENDS || phaseRun.refusals.length > 0) return fail(failure.reason);
    const mended = await mendCode(go, failure, task);
    if (!mended.ok) return fail(`${failure.reason} ${mended.reason}`);
  }
}
