import {
  DEFAULT_ROUNDS,
  type DebateResult,
  debateInputSchema,
  debateProgressSchema,
  debateResultSchema,
  MAX_DEBATE_ROUNDS,
} from "@whytrail/debate";
import { type RunHome, type RunState, readRecorded } from "@whytrail/engine";
import { Copy } from "lucide-react";
import type { ReactNode } from "react";
import { Cited } from "@/components/run/cited.tsx";
import { Markdown } from "@/components/run/markdown.tsx";
import { Notice } from "@/components/run/notice.tsx";
import { RunPage } from "@/components/run/run-page.tsx";
import { WholeTopic } from "@/components/run/topic.tsx";
import { Badge, type Tone } from "@/components/ui/badge.tsx";
import { PageSection } from "@/components/ui/page.tsx";
import { Text } from "@/components/ui/text.tsx";
import { DebateVerdict } from "../../_components/debate-outcome.tsx";
import { continueDebateAction } from "../../actions.ts";
import { ContinueButton } from "./continue-button.tsx";
import { DebateDecisions } from "./debate-decisions.tsx";
import { DebateRounds } from "./debate-rounds.tsx";

const STOPS: Record<DebateResult["stop_reason"], string> = {
  "no-critical": "No critical risk left",
  "max-rounds": "The last round",
  "length-converged": "Replies of like length",
  unparsable: "No usable replies",
  blocked: "A blocked agent",
  cancelled: "Your cancel",
};

const STATES: Record<DebateResult["disagreements"][number]["state"], [string, Tone]> = {
  unanswered: ["Unanswered", "bad"],
  answered: ["Answered, not confirmed", "warn"],
  settled: ["Settled", "good"],
};

const LIST = "divide-y rounded-lg border bg-raised";

/** Not a component, so that a stored run that does not fit throws where the page can say so. */
export function debateView(home: RunHome, run: RunState): ReactNode {
  const input = debateInputSchema.parse(run.input);
  const result = run.status === "finished" ? debateResultSchema.parse(run.result) : undefined;
  const progress = debateProgressSchema.safeParse(run.progress).data;
  const rounds = result?.rounds ?? progress?.rounds ?? [];
  const cap = result?.max_rounds ?? progress?.plan.at(-1)?.round ?? input.max_rounds;
  return (
    <RunPage
      run={run}
      back={{ href: "/debates", label: "Debates" }}
      record={result?.final_proposal ? "Record as decision" : undefined}
      actions={
        result && (
          <ContinueButton
            action={continueDebateAction.bind(null, run.id)}
            title="Continue the debate"
            hint="The architect revises its plan, and the adversary challenges it again."
            listener="the agents"
            rounds={{ usual: DEFAULT_ROUNDS, most: MAX_DEBATE_ROUNDS }}
          />
        )
      }
      facts={{
        Layer: input.layer,
        Rounds: `${rounds.at(-1)?.round ?? 0} of ${cap}`,
        "Ended by": result && STOPS[result.stop_reason],
      }}
      notices={
        <>
          <WholeTopic topic={input.topic} title={run.title} />
          {result && <DebateVerdict result={result} />}
          {result?.single_agent && <SingleAgent agent={result.single_agent} />}
        </>
      }
    >
      {result && <DebateDecisions result={result} recorded={readRecorded(home, run.id)?.decisions ?? []} />}
      {result && <Findings result={result} />}
      <DebateRounds
        run={run}
        plan={progress?.plan ?? []}
        rounds={rounds}
        cited={result?.cited ?? (input.entry ? [{ id: input.entry, title: "The entry under debate" }] : [])}
        twoSided={input.layer === "fullstack"}
      />
    </RunPage>
  );
}

function Findings({
  result: { final_proposal: proposal, disagreements, violations, cited, consensus, layer, remarks = [] },
}: {
  result: DebateResult;
}) {
  return (
    <>
      {violations.length > 0 && (
        <PageSection title="Violations" aside="where the rules for failed turns were not kept">
          <ul className="divide-y divide-bad/20 rounded-lg border border-bad/30 bg-bad-wash">
            {violations.map(({ round, kind, agent, message }, at) => (
              <li key={at} className="flex flex-wrap items-baseline justify-between gap-x-4 px-4 py-2">
                <p>
                  <span className="font-medium">
                    Round {round}
                    {agent && `, ${agent}`}.
                  </span>{" "}
                  <Text>{message}</Text>
                </p>
                <code className="text-bad text-xs">{kind}</code>
              </li>
            ))}
          </ul>
        </PageSection>
      )}
      <div className="mt-8 grid gap-x-6 gap-y-8 lg:grid-cols-2">
        <div className="min-w-0">
          <PageSection title="Final proposal" aside={proposal && !consensus ? "not agreed" : undefined}>
            <div className="rounded-lg border bg-raised p-4">
              {proposal ? (
                <Markdown cited={cited}>{proposal}</Markdown>
              ) : (
                <p className="text-faint">No usable proposal came.</p>
              )}
            </div>
          </PageSection>
        </div>
        <div className="min-w-0">
          <PageSection title="Disagreements">
            <ul aria-label="Disagreements" className={LIST}>
              {disagreements.length === 0 && <li className="p-4 text-faint">None was raised.</li>}
              {disagreements.map(({ text, state, agent, round, side }, at) => (
                <li key={at} className="space-y-1.5 px-4 py-3">
                  <Markdown cited={cited}>{text}</Markdown>
                  <p className="flex items-center gap-2 text-faint text-xs">
                    <Badge tone={STATES[state][1]}>{STATES[state][0]}</Badge> {agent}, round {round}
                    {layer === "fullstack" && `, ${side} plan`}
                  </p>
                </li>
              ))}
            </ul>
          </PageSection>
          {remarks.length > 0 && (
            <PageSection title="Your remarks">
              <ul className={LIST}>
                {remarks.map(({ after, text }) => (
                  <li key={after} className="whitespace-pre-line px-4 py-3">
                    <span className="block text-faint text-xs">After round {after}</span>
                    <Text>{text}</Text>
                  </li>
                ))}
              </ul>
            </PageSection>
          )}
          <Cited cited={cited} />
        </div>
      </div>
    </>
  );
}

function SingleAgent({ agent }: { agent: string }) {
  return (
    <Notice tone="neutral" icon={Copy} title={`${agent} played every role`}>
      Each role had a conversation of its own, but this is not a second model's opinion.
    </Notice>
  );
}
