import {
  chooseAgentPair,
  gatherBriefing,
  loadRole,
  loadRunConfig,
  type Run,
  type RunHome,
  type RunKind,
  readEvents,
  requireAgents,
} from "@whytrail/engine";
import type { FoundEntry } from "@whytrail/search";
import { UserError } from "@whytrail/system";
import { debateStateMachine, usualAgents } from "./plan.ts";
import { playDebate } from "./play-rounds.ts";
import { ADVERSARY } from "./prompts/adversary.ts";
import { ARCHITECT } from "./prompts/architect.ts";
import { replayDebate } from "./replay-rounds.ts";
import { debateNotes } from "./report/notes.ts";
import { buildDebateResult } from "./report/outcome.ts";
import { renderDebate } from "./report/render.ts";
import { withdrawStaleDebateNotes } from "./report/withdraw.ts";
import {
  type DebateInput,
  type DebateResult,
  debateContinuationSchema,
  debateInputSchema,
  debateResultSchema,
} from "./schema.ts";

// Fields that hold names and ids, which redaction must leave as they are.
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
    const { config } = loadRunConfig(home);
    for (const role of [ARCHITECT, ADVERSARY]) loadRole({ repo: home.repo, config }, role);
    await findSubject(home, entry);
  },
  execute: (run, input) => conduct(run, input, playDebate),
  async afterCancel(run, input) {
    if (run.messages.length === 0) return undefined;
    await run.step(cancelMark(run.messages.length), () => true);
    return conduct(run, input, replayDebate);
  },
  notes: debateNotes,
  render: renderDebate,
};

const cancelMark = (continues: number): string => `cancelled-${continues}`;

async function conduct(run: Run, input: DebateInput, play: typeof replayDebate): Promise<DebateResult> {
  const { topic, layer } = input;
  const [architect, adversary] = [loadRole(run, ARCHITECT), loadRole(run, ADVERSARY)];
  const earlier = earlierResult(run);
  const further = earlier && debateContinuationSchema.parse(run.messages.at(-1));
  const before = earlier?.rounds ?? [];
  const after = before.at(-1)?.round ?? 0;
  const maxRounds = further?.rounds ?? input.max_rounds;
  const words = [...new Set([earlier?.unheard, further?.words])].filter(Boolean).join("\n\n") || undefined;
  const remarks = [...(earlier?.remarks ?? []), ...(words ? [{ after, text: words }] : [])];
  const followsCancel = run.messages.some((_, at) => run.recall(cancelMark(at)));
  const sitting = followsCancel ? `/continue-${run.messages.length}` : "";

  const chosen = [input.architect ?? architect.agent, input.adversary ?? adversary.agent] as const;
  const choosePair = () => chooseAgentPair(run.roster, chosen, usualAgents(layer));
  const pair = await run.step(`agents-${after}${sitting}`, choosePair, { verbatim: true });
  const roundsUpTo = (cap: number) =>
    debateStateMachine(topic, { maxRounds: cap, layer, architect: pair[0], adversary: pair[1] });
  const plan = roundsUpTo(maxRounds).map((planned) => ({ ...planned, round: after + planned.round }));
  const judges = roundsUpTo(2)[1]?.voices ?? [];
  run.show({ plan, rounds: before });
  const briefing = await run.step("briefing", async () =>
    gatherBriefing(run.repo, { text: topic, first: await findSubject(run.home, input.entry) }, run.redactor),
  );
  const instructions = { architect: architect.instructions, adversary: adversary.instructions };
  const context = {
    topic,
    briefing: briefing.text,
    instructions,
    isFullstack: layer === "fullstack",
    remarks,
  };
  const played = await play(run, context, { plan, judges, before, sitting });
  if (!played && earlier) return { ...earlier, unheard: words };
  const { rounds, reason } = played ?? { rounds: [], reason: "cancelled" };
  const asked = { ...input, max_rounds: after + maxRounds };
  const built = buildDebateResult(asked, [...before, ...rounds], reason, briefing, { after, remarks });
  const result = rounds.length > 0 ? built : { ...built, remarks: earlier?.remarks, unheard: words };
  if (earlier)
    await run.step(`withdraw-${after}${sitting}`, () => withdrawStaleDebateNotes(run, earlier, result));
  return result;
}

/** What a Continue starts from. It is not replayed, since an earlier release may have reached it by other rules. */
function earlierResult({ home, id, messages }: Run): DebateResult | undefined {
  if (messages.length === 0) return undefined;
  const results = readEvents(home, id).flatMap((event) =>
    event.type === "stopped" && event.status === "finished" ? [event.result] : [],
  );
  return debateResultSchema.parse(results.at(-1));
}

async function findSubject({ repo }: RunHome, id: string | undefined): Promise<FoundEntry | undefined> {
  if (id === undefined) return undefined;
  if (!repo) throw new UserError("A past entry can be debated only in its git repository.");
  const { getEntry } = await import("@whytrail/search");
  const detail = await getEntry(repo.root, id, { partial: true });
  if (!detail)
    throw new UserError(`"${id}" names no entry, or several. \`whytrail history\` shows their ids.`);
  return detail.entry;
}
