import type { Access } from "@whytrail/agents";
import {
  chooseAgentPair,
  composePrompt,
  loadRole,
  type ReplyForm,
  type Role,
  type Turn,
  takeTurn,
} from "@whytrail/engine";
import { UserError } from "@whytrail/system";
import type { DebugContext } from "./context.ts";
import { sharedMaterial } from "./prompts/material.ts";
import type { DEBUG_STEPS } from "./prompts/replies.ts";

export interface RoleTurn<T> {
  role: Role;
  step: (typeof DEBUG_STEPS)[number];
  access: Access;
  reply: ReplyForm<T>;
  /** The git tree that the agent's folder holds when the turn begins. */
  tree: string;
  /** Added after the role's instructions, which a project may have replaced. */
  task?: string;
  material?: Record<string, string | undefined>;
  underReview?: readonly string[];
}

/** `tree` is what the agent left, or with read access what it was given. */
type TurnResult<T> = Turn<T> & { tree: string };

/** A turn that the run cannot do without. When it fails so does the run, and resuming takes it again. */
export async function takeRequiredTurn<T>(
  debugging: DebugContext,
  name: string,
  request: RoleTurn<T>,
): Promise<{ value: T; tree: string }> {
  const { run } = debugging;
  for (let tryNumber = 1; ; tryNumber++) {
    const turn = await takeOptionalTurn(debugging, `${name}/${tryNumber}`, request);
    if (turn.ok) return turn;
    const failure = `${name}/${tryNumber}/failed`;
    if (run.recall(failure)) continue;
    await run.step(failure, () => true);
    if (turn.isBlocked) throw new UserError(`At the step "${request.step}", ${turn.reason}`);
    throw new UserError(`No agent gave a usable reply at the step "${request.step}". ${turn.reason}`);
  }
}

/** A turn whose failure is returned to the caller. */
export async function takeOptionalTurn<T>(
  debugging: DebugContext,
  name: string,
  request: RoleTurn<T>,
): Promise<TurnResult<T>> {
  const { run, input, record, workspace } = debugging;
  const role = loadRole(run, request.role);
  for (let take = 1; ; take++) {
    let isFresh = false;
    const turn = await takeTurn(run, `${name}/take-${take}`, {
      agent:
        input.agent ?? role.agent ?? (request.step === "review-fix" ? otherThanFixer(debugging) : undefined),
      step: request.step,
      access: request.access,
      cwd: workspace.scratch,
      reply: request.reply,
      async prepare() {
        isFresh = true;
        await workspace.reset(request.tree);
        if (request.access === "write") await workspace.addDependencies();
      },
      prompt: () =>
        composePrompt(run.redactor, {
          instructions: [role.instructions, request.task].filter(Boolean).join("\n\n"),
          briefing: debugging.briefing,
          material: {
            ...sharedMaterial(debugging, request.step !== "investigate" && request.step !== "diagnose"),
            ...request.material,
          },
          underReview: request.underReview,
          reply: request.reply.instructions,
        }),
    });
    const isRead = request.access === "read" || !turn.ok;
    const lost = isRead ? request.tree : null;
    const left = await run.step(`${name}/take-${take}/tree`, () => (isFresh ? workspace.capture() : lost), {
      verbatim: true,
    });
    // The process ended between the call and this step, so the agent's edits may be gone: take the turn again.
    if (left === null) continue;
    const notes = [
      turn.substituted?.reason,
      turn.degraded &&
        `${turn.degraded.agent} failed ${turn.degraded.attempts} times: ${turn.degraded.reason}`,
      isRead && left !== request.tree && "It edited its copy of the project, and the edits were thrown away.",
    ];
    record.turns.push({
      step: request.step,
      agent: turn.agent,
      note: notes.filter(Boolean).join(" ") || undefined,
    });
    return { ...turn, tree: isRead ? request.tree : left };
  }
}

/** An agent seldom finds fault with its own fix. With only one connected, this is the fixer all the same. */
function otherThanFixer({ run, record }: DebugContext): string | undefined {
  const fixer = record.turns.findLast(({ step }) => step === "fix")?.agent;
  return fixer && chooseAgentPair(run.roster, [fixer, undefined], [fixer, fixer])[1];
}
