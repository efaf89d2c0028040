import type { Access } from "@whytrail/agents";
import {
  castPair,
  composePrompt,
  loadRole,
  type ReplyForm,
  type Role,
  type Turn,
  takeTurn,
} from "@whytrail/engine";
import { UserError } from "@whytrail/system";
import type { Case } from "./case.ts";
import { materialOf } from "./material.ts";
import type { DEBUG_STEPS } from "./replies.ts";

export interface Part<T> {
  role: Role;
  step: (typeof DEBUG_STEPS)[number];
  access: Access;
  reply: ReplyForm<T>;
  /** What the agent's folder holds at first. */
  tree: string;
  /** The engine's own words, after the role's. */
  task?: string;
  material?: Record<string, string | undefined>;
  underReview?: readonly string[];
}

/** `tree` is what the agent left, or with read access what it was given. */
type Played<T> = Turn<T> & { tree: string };

/** A turn that the run cannot do without. When it fails so does the run, and resuming takes it again. */
export async function play<T>(
  debugging: Case,
  name: string,
  part: Part<T>,
): Promise<{ value: T; tree: string }> {
  const { run } = debugging;
  for (let go = 1; ; go++) {
    const turn = await tryToPlay(debugging, `${name}/${go}`, part);
    if (turn.ok) return turn;
    const failure = `${name}/${go}/failed`;
    if (run.recall(failure)) continue;
    await run.step(failure, () => true);
    if (turn.isBlocked) throw new UserError(`At the step "${part.step}", ${turn.reason}`);
    throw new UserError(`No agent gave a usable reply at the step "${part.step}". ${turn.reason}`);
  }
}

export async function tryToPlay<T>(debugging: Case, name: string, part: Part<T>): Promise<Played<T>> {
  const { run, input, record, workspace } = debugging;
  const role = loadRole(run, part.role);
  for (let take = 1; ; take++) {
    let isFresh = false;
    const turn = await takeTurn(run, `${name}/take-${take}`, {
      agent:
        input.agent ?? role.agent ?? (part.step === "review-fix" ? otherThanFixer(debugging) : undefined),
      step: part.step,
      access: part.access,
      cwd: workspace.scratch,
      reply: part.reply,
      async prepare() {
        isFresh = true;
        await workspace.reset(part.tree);
        if (part.access === "write") await workspace.furnish();
      },
      prompt: () =>
        composePrompt(run.redactor, {
          instructions: [role.instructions, part.task].filter(Boolean).join("\n\n"),
          briefing: debugging.briefing,
          material: {
            ...materialOf(debugging, part.step !== "investigate" && part.step !== "diagnose"),
            ...part.material,
          },
          underReview: part.underReview,
          reply: part.reply.instructions,
        }),
    });
    const isRead = part.access === "read" || !turn.ok;
    const lost = isRead ? part.tree : null;
    const left = await run.step(`${name}/take-${take}/tree`, () => (isFresh ? workspace.capture() : lost), {
      verbatim: true,
    });
    // The process ended between the call and this step, and the scratch may have been rebuilt since.
    if (left === null) continue;
    const notes = [
      turn.substituted?.reason,
      turn.degraded &&
        `${turn.degraded.agent} failed ${turn.degraded.attempts} times: ${turn.degraded.reason}`,
      isRead && left !== part.tree && "It edited its copy of the project, and the edits were thrown away.",
    ];
    record.turns.push({
      step: part.step,
      agent: turn.agent,
      note: notes.filter(Boolean).join(" ") || undefined,
    });
    return { ...turn, tree: isRead ? part.tree : left };
  }
}

/** An agent seldom finds fault with its own fix. With only one connected, this is the fixer all the same. */
function otherThanFixer({ run, record }: Case): string | undefined {
  const fixer = record.turns.findLast(({ step }) => step === "fix")?.agent;
  return fixer && castPair(run.roster, [fixer, undefined], [fixer, fixer])[1];
}
