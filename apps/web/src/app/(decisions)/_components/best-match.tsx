import type { Answer, TrailStep } from "@whytrail/search";
import { type Lead, mayHold, stepLabel } from "@whytrail/search/answer";
import { counted, excerpt, oneLine } from "@whytrail/system/wording";
import { NeedsReviewNotice } from "@/components/decision/needs-review.tsx";
import { StandingBadge } from "@/components/decision/status.tsx";
import { PlaceBadges } from "@/components/entry/badges.tsx";
import { CommitFacts } from "@/components/entry/commit-facts.tsx";
import { Fact, Facts } from "@/components/entry/findings.tsx";
import { SourceLabel } from "@/components/entry/reason-source.tsx";
import { Link } from "@/components/ui/link.tsx";
import { type Highlighter, Text } from "@/components/ui/text.tsx";
import { cn } from "@/lib/cn.ts";
import { dayLabel, shortSha } from "@/lib/format.ts";
import { entryHref } from "@/lib/routes.ts";
import { STANDING_LABELS } from "@/lib/standing.ts";

const ROWS_SHOWN = 4;
const LONGEST_TEXT = 280;
const LINK = "text-accent underline decoration-accent/40";

/** The reason that best fits a question. That is often not its answer, so the card never says that it is. */
export function BestMatch({ lead, answer, mark }: { lead: Lead; answer: Answer; mark: Highlighter }) {
  const { entry, sentence, about, standing, trail } = lead;
  const rows = [about, ...lead.rows];
  // The entry is linked by its decision, not by an option that it turned down.
  const linked = rows.slice(0, 2).find(([label]) => label !== "Rejected") ?? about;
  const { decision, bug } = answer;
  const from = decision ?? bug;
  const isInferred = from?.source === "model";
  const holds = mayHold(standing);
  const Sentence = isInferred ? "p" : "blockquote";
  return (
    <section aria-label="Best match" className="rounded-lg border border-accent/30 bg-raised shadow-xs">
      <div className="p-4">
        <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
          <h2 className="font-semibold text-accent text-xs">Best match</h2>
          <p className="mr-auto text-faint text-xs">Check that it is about what you asked.</p>
          {(decision || !holds) && <StandingBadge standing={STANDING_LABELS[standing]} />}
          <PlaceBadges entry={entry} />
        </div>
        <Sentence
          className={cn(
            "mt-2.5 border-l-2 pl-3 text-[1.0625rem] leading-6.5",
            holds ? "border-accent" : "border-line-strong text-soft",
          )}
        >
          <Text mark={mark}>{isInferred ? sentence : `“${sentence}”`}</Text>
        </Sentence>
        <p className="mt-2 flex flex-wrap items-center gap-x-3 gap-y-1 pl-3.5 text-faint text-xs">
          {from && <SourceLabel from={from} />}
          {entry.author && <span>{entry.author.name}</span>}
          <span>{dayLabel(entry.created_at)}</span>
          <CommitFacts entry={entry} />
        </p>
        <Facts>
          {rows.slice(0, ROWS_SHOWN).map((row) => {
            const [label, text] = row;
            const words = <Text mark={mark}>{oneLine(text, LONGEST_TEXT)}</Text>;
            return (
              <Fact key={label + text} label={label}>
                {row === linked ? (
                  <Link href={entryHref(entry.context_id)} data-row className={cn(LINK, "font-medium")}>
                    {words}
                  </Link>
                ) : (
                  words
                )}
              </Fact>
            );
          })}
        </Facts>
        {rows.length > ROWS_SHOWN && (
          <p className="mt-2 text-faint text-xs">
            Its entry has {counted(rows.length - ROWS_SHOWN, "more point")}.
          </p>
        )}
        {decision?.needs_review && <NeedsReviewNotice id={decision.id} review={decision.needs_review} />}
      </div>
      {!holds && (
        <div className="rounded-b-[7px] border-t bg-sunken px-4 py-3">
          <h3 className="font-medium">
            It no longer holds{standing === "retired" && ", and nothing took its place"}.
          </h3>
          {trail.length > 0 && (
            <ol aria-label="What replaced it" className="mt-2 space-y-2.5">
              {trail.map((step) => (
                <Step key={step.id} step={step} />
              ))}
            </ol>
          )}
        </div>
      )}
    </section>
  );
}

function Step({ step }: { step: TrailStep }) {
  const { context_id, title, reason, source, commit, created_at, standing, is_revert } = step;
  return (
    <li className="sm:grid sm:grid-cols-[6.5rem_minmax(0,1fr)]">
      <p className="text-faint">{stepLabel(step)}</p>
      <div>
        <p className="flex flex-wrap items-center gap-x-2 gap-y-0.5">
          <Link href={entryHref(context_id)} data-row className={cn(LINK, "font-medium")}>
            <Text>{excerpt(title, LONGEST_TEXT)}</Text>
          </Link>
          {!(is_revert && standing === "active") && <StandingBadge standing={STANDING_LABELS[standing]} />}
          <span className="flex gap-3 text-faint text-xs sm:ml-auto">
            {dayLabel(created_at)}
            {commit && <span className="font-mono text-[11px]">{shortSha(commit)}</span>}
          </span>
        </p>
        {reason && reason !== title && (
          <p className="text-soft">
            {source === "model" && <span className="text-warn">Inferred by a model: </span>}
            <Text>{excerpt(reason, LONGEST_TEXT)}</Text>
          </p>
        )}
      </div>
    </li>
  );
}
