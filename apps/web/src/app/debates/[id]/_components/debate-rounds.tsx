import type { RunState } from "@whytrail/runs";
import type { DebateRound, DebateTurn, PlannedRound } from "@whytrail/runs/debate";
import { ActiveCall } from "@/components/run/active-call.tsx";
import type { CitedEntries } from "@/components/run/entry-mentions.ts";
import { Markdown } from "@/components/run/markdown.tsx";
import { ComingTurn, TurnCard } from "@/components/run/turn-card.tsx";
import { Badge } from "@/components/ui/badge.tsx";
import { Disclosure } from "@/components/ui/disclosure.tsx";
import { Loading } from "@/components/ui/loading.tsx";
import { Section } from "@/components/ui/page.tsx";
import { Text } from "@/components/ui/text.tsx";
import { cn } from "@/lib/cn.ts";

const VERBS = { propose: "proposes", challenge: "challenges", respond: "responds" };
const CYCLE = Object.keys(VERBS).length;

interface Props {
  run: RunState;
  plan: PlannedRound[];
  rounds: DebateRound[];
  cited: CitedEntries;
  twoSided: boolean;
}

/** A row is a proposal, its challenge and the response; or, with two sides, one round of both. */
export function DebateRounds({ run, plan, rounds, cited, twoSided }: Props) {
  const isRunning = run.status === "running";
  const spoken = (round: number) => rounds.find((one) => one.round === round)?.turns ?? [];
  const current =
    plan.find(({ round, voices }) => spoken(round).length < voices.length)?.round ?? plan.length;
  const shown = isRunning
    ? plan.slice(0, twoSided ? current : Math.ceil(current / CYCLE) * CYCLE)
    : rounds.map(({ turns, ...round }) => ({ ...round, voices: turns }));
  if (shown.length === 0) {
    return (
      <Section title="Turns">
        {isRunning ? (
          <Loading label="Gathering past decisions." rows={1} />
        ) : (
          <ComingTurn>No turn was finished.</ComingTurn>
        )}
      </Section>
    );
  }
  return (
    <Section title="Turns">
      <ol className={cn("grid gap-x-3 gap-y-5", twoSided ? "md:grid-cols-2" : "lg:grid-cols-3")}>
        {shown.flatMap(({ round, kind, voices }) =>
          voices.map(({ side, role, agent }) => {
            const turn = spoken(round).find((one) => one.side === side);
            const call = run.active.find(({ name }) => name.startsWith(`round-${round}/${side}/`));
            return (
              <li key={`${round} ${side}`} className="grid min-w-0 grid-rows-[auto_1fr]">
                <h3 className="mb-1.5 text-faint text-xs">
                  Round {round} · {role}
                  {twoSided && ` · ${side} plan`}
                </h3>
                {turn && <Turn turn={turn} kind={kind} cited={cited} />}
                {!turn && call && <ActiveCall call={call} voice={VERBS[kind]} />}
                {!turn && !call && (
                  <ComingTurn>
                    {agent} has yet to {kind}
                  </ComingTurn>
                )}
              </li>
            );
          }),
        )}
      </ol>
    </Section>
  );
}

function Turn({ turn, kind, cited }: { turn: DebateTurn; kind: DebateRound["kind"]; cited: CitedEntries }) {
  const said = turn.parsed && turn[kind];
  return (
    <TurnCard turn={turn} voice={VERBS[kind]} badge={<Stance turn={turn} />}>
      {turn.error && (
        <p className="text-bad">
          <Text>{turn.error}</Text>
        </p>
      )}
      {said && <Markdown cited={cited}>{said}</Markdown>}
      {turn.notes && (
        <div className="text-faint">
          <Markdown cited={cited}>{turn.notes}</Markdown>
        </div>
      )}
      {turn.text && (
        <Disclosure title="Whole reply">
          <pre className="whitespace-pre-wrap rounded-md bg-muted px-3 py-2 text-xs leading-5">
            {turn.text}
          </pre>
        </Disclosure>
      )}
    </TurnCard>
  );
}

function Stance({ turn: { parsed, role, concedes, verdict } }: { turn: DebateTurn }) {
  if (!parsed) return <Badge tone="bad">No usable reply</Badge>;
  if (role === "architect") return null;
  if (concedes) return <Badge tone="good">Nothing critical</Badge>;
  return verdict === "critical" ? (
    <Badge tone="bad">Critical</Badge>
  ) : (
    <Badge tone="warn">No clear verdict</Badge>
  );
}
