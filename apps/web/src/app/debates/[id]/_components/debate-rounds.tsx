import type { DebateRound, DebateTurn, ShownRound } from "@whytrail/debate";
import type { RunState } from "@whytrail/engine";
import { ActiveCall } from "@/components/run/active-call.tsx";
import type { CitedEntries } from "@/components/run/entry-mentions.ts";
import { Markdown } from "@/components/run/markdown.tsx";
import { ComingTurn, TurnCard } from "@/components/run/turn-card.tsx";
import { Badge } from "@/components/ui/badge.tsx";
import { Disclosure } from "@/components/ui/disclosure.tsx";
import { Loading } from "@/components/ui/loading.tsx";
import { PageSection } from "@/components/ui/page.tsx";
import { Text } from "@/components/ui/text.tsx";
import { cn } from "@/lib/cn.ts";

const VERBS = { propose: "proposes", challenge: "challenges", respond: "responds" };

interface Props {
  run: RunState;
  plan: ShownRound[];
  rounds: DebateRound[];
  cited: CitedEntries;
  twoSided: boolean;
}

type RoundPlace = Omit<DebateRound, "turns">;

const stepName = ({ round, closing }: RoundPlace): string => `${closing ? "closing" : "round"}-${round}`;

/** The planned rounds that get a placeholder: only those that complete the current row. */
function upcomingRounds(ahead: ShownRound[], twoSided: boolean): ShownRound[] {
  const end = ahead.findIndex(({ kind }, at) => at > 0 && (twoSided || kind === "propose"));
  return end < 0 ? ahead : ahead.slice(0, end);
}

/** A row is a proposal, its challenge and the response; or, with two sides, one round of both. */
export function DebateRounds({ run, plan, rounds, cited, twoSided }: Props) {
  const isRunning = run.status === "running";
  const spoken = (place: RoundPlace) => rounds.find((one) => stepName(one) === stepName(place))?.turns ?? [];
  const ahead = isRunning ? plan.filter((planned) => spoken(planned).length < planned.voices.length) : [];
  const done = rounds.filter((one) => !ahead.some((planned) => stepName(planned) === stepName(one)));
  const shown = [
    ...done.map(({ turns, ...round }) => ({ ...round, voices: turns })),
    ...upcomingRounds(ahead, twoSided),
  ];
  if (shown.length === 0) {
    return (
      <PageSection title="Turns">
        {isRunning ? (
          <Loading label="Gathering past decisions." rows={1} />
        ) : (
          <ComingTurn>No turn was finished.</ComingTurn>
        )}
      </PageSection>
    );
  }
  return (
    <PageSection title="Turns">
      <ol className={cn("grid gap-x-3 gap-y-5", twoSided ? "md:grid-cols-2" : "lg:grid-cols-3")}>
        {shown.flatMap(({ voices, ...place }) =>
          voices.map(({ side, role, agent }) => {
            const { round, kind, closing } = place;
            const turn = spoken(place).find((one) => one.side === side);
            const call = run.active.find(({ name }) => name.startsWith(`${stepName(place)}/${side}/`));
            const voice = closing ? "rules" : VERBS[kind];
            return (
              <li
                key={`${stepName(place)} ${side}`}
                className={cn(
                  "grid min-w-0 grid-rows-[auto_1fr]",
                  !twoSided && kind === "propose" && "lg:col-start-1",
                  !twoSided && closing && "lg:col-span-3",
                )}
              >
                <h3 className="mb-1.5 text-faint text-xs">
                  {closing ? "Closing ruling" : `Round ${round}`} · {role}
                  {twoSided && ` · ${side} plan`}
                </h3>
                {turn && <Turn turn={turn} kind={kind} voice={voice} cited={cited} />}
                {!turn && call && <ActiveCall call={call} voice={voice} />}
                {!turn && !call && (
                  <ComingTurn>
                    {agent} has yet to {closing ? "rule" : kind}
                  </ComingTurn>
                )}
              </li>
            );
          }),
        )}
      </ol>
    </PageSection>
  );
}

interface TurnProps {
  turn: DebateTurn;
  kind: DebateRound["kind"];
  voice: string;
  cited: CitedEntries;
}

function Turn({ turn, kind, voice, cited }: TurnProps) {
  const said = turn.parsed && turn[kind];
  return (
    <TurnCard turn={turn} voice={voice} badge={<Stance turn={turn} />}>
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
      <Verbatim title="First reply, before it was asked to restate" text={turn.first_reply} />
      <Verbatim title="Whole reply" text={turn.text} />
    </TurnCard>
  );
}

function Verbatim({ title, text }: { title: string; text: string | undefined }) {
  if (!text) return null;
  return (
    <Disclosure title={title}>
      <pre className="whitespace-pre-wrap rounded-md bg-muted px-3 py-2 text-xs leading-5">{text}</pre>
    </Disclosure>
  );
}

function Stance({ turn: { parsed, blocked, role, concedes, verdict } }: { turn: DebateTurn }) {
  if (blocked) return <Badge tone="warn">Blocked</Badge>;
  if (!parsed) return <Badge tone="bad">No usable reply</Badge>;
  if (role === "architect") return null;
  if (concedes) return <Badge tone="good">Nothing critical</Badge>;
  return verdict === "critical" ? (
    <Badge tone="bad">Critical</Badge>
  ) : (
    <Badge tone="warn">No clear verdict</Badge>
  );
}
