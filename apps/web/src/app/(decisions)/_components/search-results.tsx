import { type EntryPage, type FoundEntry, highlight } from "@whytrail/search";
import { couldTryMeaning, leadOf, meaningWarning, NO_ANSWER } from "@whytrail/search/answer";
import { counted } from "@whytrail/system/wording";
import { Search, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { EntryList } from "@/components/entry/entry-list.tsx";
import { buttonClass } from "@/components/ui/button.tsx";
import { Disclosure } from "@/components/ui/disclosure.tsx";
import { Link } from "@/components/ui/link.tsx";
import { Text } from "@/components/ui/text.tsx";
import { describeProblem } from "@/lib/attempt.ts";
import { groupByCommit } from "@/lib/commit-groups.ts";
import { decisionsHref } from "@/lib/routes.ts";
import { BestMatch } from "./best-match.tsx";
import { type Filters, isNarrowed, shownKind } from "./filters.ts";
import { MeaningOffer } from "./meaning/buttons.tsx";

const WEAK_SHOWN = 5;

interface Props {
  found: EntryPage;
  filters: Filters;
  isFirstPage: boolean;
  pager: ReactNode;
}

/** The best match for a question, then the strong matches, then the weak ones. */
export function SearchResults({ found, filters, isFirstPage, pager }: Props) {
  const { entries, answer, answered, corrections = [] } = found;
  const words = [...corrections.map(({ meant }) => meant), filters.q].join(" ");
  const mark = (text: string) => highlight(text, words);
  const list = (some: FoundEntry[]) => <EntryList rows={groupByCommit(some)} mark={mark} />;
  const lead = leadOf(found);
  const strong = entries.filter((entry) => entry.match !== "weak" && entry !== lead?.entry);
  const weak = entries.filter(({ match }) => match === "weak");
  const folded = isFirstPage ? weak.slice(WEAK_SHOWN) : [];
  const isPagerFolded = folded.length > 0 && folded.at(-1) === entries.at(-1);
  const warning = meaningWarning(found);
  return (
    <div className="mt-5 space-y-5">
      <div className="space-y-1 text-faint empty:hidden">
        {corrections.map(({ typed, meant }) => (
          <p key={typed}>
            No entry has “{typed}”, so “{meant}” was searched for.
          </p>
        ))}
        {warning && (
          <p className="text-warn">
            <Text>{describeProblem(warning)}</Text>
          </p>
        )}
      </div>
      {!answered && <NoAnswer found={found} filters={filters} />}
      {lead && answer && <BestMatch lead={lead} answer={answer} mark={mark} />}
      {strong.length > 0 && (
        <section>
          <h2 className={lead ? "mb-2 font-medium text-soft" : "sr-only"}>
            {lead ? "Other matches" : "Best matches"}
          </h2>
          {list(strong)}
        </section>
      )}
      {weak.length > 0 && (
        <section aria-label="Weak matches" className="space-y-2 [&_ul]:bg-transparent [&_ul]:shadow-none">
          <div className="flex flex-wrap items-baseline gap-x-2">
            <h2 className="font-medium text-soft">Weak matches</h2>
            <p className="text-faint text-xs">
              {answered ? "These" : "These are the closest, and"} may be about something else.
            </p>
          </div>
          {list(weak.slice(0, weak.length - folded.length))}
          {folded.length > 0 && (
            <Disclosure title="More weak matches">
              {list(folded)}
              {isPagerFolded && pager}
            </Disclosure>
          )}
        </section>
      )}
      {!isPagerFolded && pager}
    </div>
  );
}

/** While the search form is `data-typing`, a hint stands in the verdict's place, so that the list below stays still. */
function NoAnswer({ found, filters }: Pick<Props, "found" | "filters">) {
  const { q, ...others } = filters;
  const isFiltered = isNarrowed(others) || shownKind(filters) !== "all";
  const hints = [
    found.total === 0 && "No entries match.",
    isFiltered && "The filters leave some entries out.",
    found.unread && `Still to be read: ${counted(found.unread, "older commit")}.`,
    couldTryMeaning(found)
      ? "Only words were compared, and the reason may be written in other ones."
      : "Try other words, or the name of a file or a function.",
  ];
  return (
    <div className="grid rounded-lg border border-line-strong border-dashed px-4 py-3.5 *:col-start-1 *:row-start-1">
      <p className="invisible flex items-center gap-3 text-faint group-data-typing/results:visible">
        <Search className="size-8 rounded-lg bg-muted p-2" /> Keep typing, or press Enter.
      </p>
      <div className="flex flex-wrap items-center gap-3 group-data-typing/results:invisible">
        <div className="flex flex-1 basis-72 items-center gap-3">
          <SearchX className="size-8 rounded-lg bg-muted p-2 text-faint" />
          <div>
            <h2 className="font-medium text-base">{NO_ANSWER}</h2>
            <p className="text-faint">{hints.filter(Boolean).join(" ")}</p>
          </div>
        </div>
        {isFiltered ? (
          <Link href={decisionsHref({ q })} className={buttonClass()}>
            Search without filters
          </Link>
        ) : (
          found.total === 0 && (
            <Link href={decisionsHref({ kind: "all" })} className={buttonClass()}>
              Show everything
            </Link>
          )
        )}
        {couldTryMeaning(found) && <MeaningOffer />}
      </div>
    </div>
  );
}
