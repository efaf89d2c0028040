import { UserError } from "@whytrail/git";
import type { FoundEntry } from "@whytrail/search";
import type { RunHome } from "../engine/home.ts";
import { loadSetting } from "../engine/setting.ts";
import { requireAgents } from "../engine/start.ts";
import type { Run, RunKind } from "../engine/types.ts";
import { gatherBriefing } from "../material/briefing.ts";
import { loadRole } from "../prompt/role.ts";
import { debateNotes } from "./notes.ts";
import { outcomeOf } from "./outcome.ts";
import { debateStateMachine } from "./plan.ts";
import { ADVERSARY } from "./prompts/adversary.ts";
import { ARCHITECT } from "./prompts/architect.ts";
import { renderDebate } from "./render.ts";
import {
  type DebateInput,
  type DebateProgress,
  type DebateResult,
  type DebateRound,
  type DebateTurn,
  debateInputSchema,
  debateResultSchema,
} from "./schema.ts";
import { type Stage, speak } from "./speak.ts";
import { shouldStop } from "./stop.ts";

const AGENTS = ["architect", "adversary", "agent", "wanted", "single_agent"];
const NAMES = ["entry", "id", "layer", "kind", "side", "role", "verdict", "state", "stop_reason"];

export const debate: RunKind<DebateInput, DebateResult> = {
  name: "debate",
  input: debateInputSchema,
  result: debateResultSchema,
  budget: { minutes: 60 },
  title: ({ topic }) => topic,
  verbatim: [...AGENTS, ...NAMES],
  async check(home, { architect, adversary, entry }) {
    requireAgents(home, [architect, adversary]);
    const { config } = loadSetting(home);
    for (const role of [ARCHITECT, ADVERSARY]) loadRole({ repo: home.repo, config }, role);
    await findSubject(home, entry);
  },
  execute,
  notes: debateNotes,
  render: renderDebate,
};

async function execute(run: Run, input: DebateInput): Promise<DebateResult> {
  const { topic, layer, max_rounds: maxRounds } = input;
  const [architect, adversary] = [loadRole(run, ARCHITECT), loadRole(run, ADVERSARY)];
  const agents = {
    architect: input.architect ?? architect.agent,
    adversary: input.adversary ?? adversary.agent,
  };
  const plan = await run.step("plan", () => debateStateMachine(topic, { maxRounds, layer, ...agents }), {
    verbatim: true,
  });
  const rounds: DebateRound[] = [];
  const show = (...current: DebateRound[]): void =>
    run.show({ plan, rounds: [...rounds, ...current] } satisfies DebateProgress);
  show();
  const briefing = await run.step("briefing", async () =>
    gatherBriefing(run.repo, { text: topic, first: await findSubject(run.home, input.entry) }, run.redactor),
  );
  const instructions = { architect: architect.instructions, adversary: adversary.instructions };
  const stage: Stage = { topic, briefing: briefing.text, instructions };

  for (const planned of plan) {
    const { round, kind, voices } = planned;
    const arrived: (DebateTurn | undefined)[] = [];
    const turns = await Promise.all(
      voices.map(async (voice, at) => {
        const turn = await speak(run, stage, planned, voice, rounds);
        arrived[at] = turn;
        show({ round, kind, turns: arrived.filter((one) => one !== undefined) });
        run.say(
          `Round ${round}, ${kind}${voices.length > 1 ? ` (${voice.side})` : ""}, ${turn.agent}: ${turn.point}`,
        );
        return turn;
      }),
    );
    rounds.push({ round, kind, turns });
    const reason = shouldStop(rounds, maxRounds);
    if (reason) return outcomeOf(input, rounds, reason, briefing);
  }
  throw new Error("The debate's plan is shorter than its cap.");
}

async function findSubject({ repo }: RunHome, id: string | undefined): Promise<FoundEntry | undefined> {
  if (id === undefined) return undefined;
  if (!repo) throw new UserError("A past entry can be debated only in its git repository.");
  const { getEntry } = await import("@whytrail/search");
  const detail = await getEntry(repo.root, id);
  if (!detail)
    throw new UserError(`"${id}" names no entry, or several. \`whytrail history\` shows their ids.`);
  return detail.entry;
}
