import { type FoundEntry, highlight, type Segment } from "@whytrail/search";
import { leadOf, meaningWarning, NO_ANSWER } from "@whytrail/search/answer";
import { describeProblem } from "@/lib/attempt.ts";
import { findEntriesSoFar } from "@/lib/entries.ts";
import { dayLabel } from "@/lib/format.ts";
import { headline } from "@/lib/headline.ts";
import { jsonRoute } from "@/lib/json-route.ts";
import { entryHref } from "@/lib/routes.ts";
import { entryStanding, STANDING_LABELS } from "@/lib/standing.ts";

const WEAK_SHOWN = 3;

export interface Suggestion {
  href: string;
  title: Segment[];
  about: string;
  /** The reason, on the best match for a question. */
  sentence?: string;
}

export interface Suggestions {
  strong: Suggestion[];
  weak: Suggestion[];
  /** What to say when there is no strong match. */
  noAnswer?: string | undefined;
  /** Why search by meaning, though it is on, was not used in full. */
  warning?: string | undefined;
}

export const GET = jsonRoute(async (repo, params): Promise<Suggestions> => {
  const text = params.get("q") ?? "";
  const found = await findEntriesSoFar(repo.root, { text: text || undefined, prefix: true, limit: 7 });
  const lead = leadOf(found);
  const isInferred = (found.answer?.decision ?? found.answer?.bug)?.source === "model";
  const suggest = (entry: FoundEntry): Suggestion => {
    const own = entry === lead?.entry ? lead : undefined;
    const standing = own ? own.standing !== "active" && STANDING_LABELS[own.standing] : entryStanding(entry);
    return {
      href: entryHref(entry.context_id),
      title: highlight((own ? own.about.join(": ") : headline(entry)).replace(/`([^`]+)`/g, "$1"), text),
      about: [standing, dayLabel(entry.created_at)].filter(Boolean).join(" · "),
      ...(own && { sentence: isInferred ? `Inferred by a model: ${own.sentence}` : `“${own.sentence}”` }),
    };
  };
  const warning = meaningWarning(found);
  return {
    strong: found.entries.filter(({ match }) => match !== "weak").map(suggest),
    weak: found.entries
      .filter(({ match }) => match === "weak")
      .slice(0, WEAK_SHOWN)
      .map(suggest),
    noAnswer: text && !found.answered ? NO_ANSWER : undefined,
    warning: warning && describeProblem(warning),
  };
});
