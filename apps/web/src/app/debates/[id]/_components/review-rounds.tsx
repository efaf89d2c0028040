import type { RunState } from "@whytrail/engine";
import type { Review, ReviewPoint, ReviewRound } from "@whytrail/review";
import { ActiveCall } from "@/components/run/active-call.tsx";
import { Markdown } from "@/components/run/markdown.tsx";
import { ComingTurn, TurnCard } from "@/components/run/turn-card.tsx";
import { Badge, type Tone } from "@/components/ui/badge.tsx";
import { Loading } from "@/components/ui/loading.tsx";
import { PageSection } from "@/components/ui/page.tsx";
import { PointTitle } from "./review-points.tsx";

const PAIR = "grid gap-3 md:grid-cols-2";
const STANCES = {
  accept: ["Accepted", "good"],
  rebut: ["Rebutted", "warn"],
  defer: ["Deferred", "neutral"],
} satisfies Record<string, [string, Tone]>;

export function ReviewRounds({
  run,
  review: { rounds, next, cited, words },
}: {
  run: RunState;
  review: Review;
}) {
  const [call] = run.active;
  const points = rounds.flatMap(({ reviewer }) => reviewer.points);
  const isReviewing = run.status === "running" && next === "reviewer";
  const isAuthorDue = (round: ReviewRound) => next === "author" && round === rounds.at(-1);
  return (
    <>
      {rounds.map((round) => (
        <PageSection key={round.number} title={`Round ${round.number}`}>
          {round.words && <Remark>{round.words}</Remark>}
          <div className={PAIR}>
            <TurnCard turn={round.reviewer} voice="reviews" badge={<ReviewerVerdict {...round.reviewer} />}>
              <Markdown cited={cited}>{round.reviewer.summary}</Markdown>
              {round.reviewer.overruled && (
                <p className="text-warn">It approved with a must-fix open, which does not count.</p>
              )}
            </TurnCard>
            {round.author && (
              <TurnCard turn={round.author} voice="answers">
                <Markdown cited={cited}>{round.author.conclusion}</Markdown>
              </TurnCard>
            )}
            {!round.author &&
              isAuthorDue(round) &&
              (call ? (
                <ActiveCall call={call} voice="answers" />
              ) : (
                <ComingTurn>The author has yet to answer</ComingTurn>
              ))}
          </div>
          <Exchanges round={round} points={points} cited={cited} />
        </PageSection>
      ))}
      {words && !isReviewing && (
        <PageSection title="Not yet heard by the reviewer">
          <Remark>{words}</Remark>
        </PageSection>
      )}
      {isReviewing && (
        <PageSection title={`Round ${rounds.length + 1}`}>
          {words && <Remark>{words}</Remark>}
          <div className={PAIR}>
            {call ? (
              <ActiveCall call={call} voice="reviews" />
            ) : (
              <Loading label="Gathering the material." rows={1} />
            )}
          </div>
        </PageSection>
      )}
    </>
  );
}

function Remark({ children }: { children: string }) {
  return (
    <p className="mb-3 whitespace-pre-wrap rounded-lg border bg-sunken px-4 py-2.5">
      <span className="font-semibold">You:</span> {children}
    </p>
  );
}

function ReviewerVerdict({ verdict }: ReviewRound["reviewer"]) {
  return verdict === "APPROVE" ? (
    <Badge tone="good">Approves</Badge>
  ) : (
    <Badge tone="warn">Requests changes</Badge>
  );
}

/** Each point that the round touched: the reviewer's words beside the author's answer. */
function Exchanges({
  round: { number, reviewer, author },
  points,
  cited,
}: {
  round: ReviewRound;
  points: ReviewPoint[];
  cited: Review["cited"];
}) {
  const rows = points.flatMap((point) => {
    const isNew = reviewer.points.includes(point);
    const ruling = reviewer.rulings.find(({ id }) => id === point.id);
    const answer = author?.answers.find(({ id }) => id === point.id);
    return isNew || ruling || answer ? [{ point, isNew, ruling, answer }] : [];
  });
  if (rows.length === 0) return null;
  return (
    <ul aria-label={`Points of round ${number}`} className="mt-3 divide-y rounded-lg border bg-raised">
      {rows.map(({ point, isNew, ruling, answer }) => (
        <li key={point.id} className="grid gap-x-11 gap-y-2 px-4 py-3 md:grid-cols-2">
          <div className="min-w-0 space-y-1">
            <PointTitle point={point} />
            <div className="space-y-1 text-soft">
              {isNew && <Markdown cited={cited}>{point.detail}</Markdown>}
              {isNew && point.location && <code className="block text-faint text-xs">{point.location}</code>}
              {ruling && (
                <p className="text-faint">
                  The reviewer {ruling.ruling === "agree" ? "agrees with the answer" : "insists"}.
                </p>
              )}
              {ruling?.reason && <Markdown cited={cited}>{ruling.reason}</Markdown>}
            </div>
          </div>
          {answer && (
            <div className="flex min-w-0 items-start gap-2 text-soft">
              <Badge tone={STANCES[answer.stance][1]}>{STANCES[answer.stance][0]}</Badge>
              <Markdown cited={cited}>{answer.reason}</Markdown>
            </div>
          )}
        </li>
      ))}
    </ul>
  );
}
