import { highlight, type Segment } from "@whytrail/search";
import { findEntriesSoFar } from "@/lib/entries.ts";
import { dayLabel } from "@/lib/format.ts";
import { headline } from "@/lib/headline.ts";
import { jsonRoute } from "@/lib/json-route.ts";
import { entryHref } from "@/lib/routes.ts";
import { entryStanding } from "@/lib/standing.ts";

export interface Suggestion {
  href: string;
  title: Segment[];
  about: string;
}

export const GET = jsonRoute(async (repo, params): Promise<Suggestion[]> => {
  const text = params.get("q") ?? "";
  const { entries } = await findEntriesSoFar(repo.root, { text: text || undefined, prefix: true, limit: 7 });
  return entries.map((entry) => ({
    href: entryHref(entry.context_id),
    title: highlight(headline(entry), text),
    about: [entryStanding(entry), dayLabel(entry.created_at)].filter(Boolean).join(" · "),
  }));
});
