import type { Access } from "@whytrail/agents/types";
import type { Copy } from "../../checkout/index.ts";
import { type Turn, takeTurn } from "../../engine/turn.ts";
import { gatherBriefing } from "../../material/briefing.ts";
import { composePrompt } from "../../prompt/compose.ts";
import { loadRole } from "../../prompt/role.ts";
import type { Ask } from "../gate.ts";
import { readOwnFile } from "./read.ts";
import type { Scope } from "./scope.ts";

/** Also a reader gets a copy, since a `command` agent is read-only by its word alone. */
export function askAgent<T>(scope: Scope, name: string, ask: Ask<T>): Promise<Turn<T>> {
  return scope.slots((slot) => {
    const copy = scope.copies.named(`reader ${slot}`);
    return turnIn(scope, name, ask, "read", copy, () => scope.copies.take({ lasting: false }));
  });
}

/** A turn in a copy, which holds `tree` at the start of each call. */
export function turnIn<T>(
  scope: Scope,
  name: string,
  { role: given, material, reply }: Ask<T>,
  access: Access,
  copy: Copy,
  tree: () => Promise<string> | string,
): Promise<Turn<T>> {
  const { run, located, phase } = scope;
  if (located.workflow.manual) throw new Error("No agent is called in a manual workflow.");
  const role = loadRole(run, given);
  return takeTurn(run, name, {
    agent: scope.agent ?? role.agent,
    step: role.name,
    access,
    cwd: copy.dir,
    reply,
    async prepare() {
      await copy.reset(await tree());
      if (access === "write" && phase !== "spec" && phase !== "plan") await copy.furnish();
    },
    prompt: async () =>
      composePrompt(run.redactor, {
        instructions: `${role.instructions}\n\nThis is the ${phase} phase of a workflow. Its documents are in ${located.folder}/.`,
        briefing: await briefingOf(scope),
        material: {
          "The goal": located.workflow.goal,
          "The handoff": await readOwnFile(scope, `handoff-${phase}.md`),
          ...material,
        },
        reply: reply.instructions,
      }),
  });
}

function briefingOf({ run, located, phase, briefings }: Scope): Promise<string> {
  const briefing =
    briefings.get(phase) ??
    gatherBriefing(run.repo, { text: located.workflow.goal }, run.redactor).then(({ text }) => text);
  briefings.set(phase, briefing);
  return briefing;
}
