import type { Repo } from "@whytrail/git";
import { RefreshOnChange } from "@/components/shell/refresh-on-change.tsx";
import { PageSection } from "@/components/ui/page.tsx";
import { ProblemAlert } from "@/components/ui/states.tsx";
import { Text } from "@/components/ui/text.tsx";
import { hashPageData } from "@/lib/hash-page-data.ts";
import { readWaitingQuotes, type WaitingQuotes } from "@/lib/waiting-quotes.ts";
import { QuoteCard } from "./quote-card.tsx";

/** What the next commit would take from coding agents' conversations, kept up to date. */
export async function NextQuotes({ repo }: { repo: Repo }) {
  const waiting = await readWaitingQuotes(repo);
  return (
    <>
      <RefreshOnChange url="/api/notes/revision" revision={hashPageData(waiting)} />
      {waiting.on ? (
        <QuoteList {...waiting} />
      ) : (
        <p className="mt-4 text-faint text-xs leading-5">
          <Text>To quote your coding agent's reasons too, run `whytrail conversations on`.</Text>
        </p>
      )}
    </>
  );
}

function QuoteList({ quotes, problems }: WaitingQuotes) {
  return (
    <PageSection
      title="Quoted from conversations"
      aside={quotes.length > 0 ? "what your next commit would take, redacted" : undefined}
    >
      <div className="space-y-3">
        {problems.map((message) => (
          <ProblemAlert key={message} title="Quotes may be missing" message={message} />
        ))}
        {quotes.length + problems.length === 0 && (
          <p className="text-faint">Nothing to quote for your uncommitted changes.</p>
        )}
        <ul aria-label="Quotes" className="space-y-3">
          {quotes.map((quote) => (
            <QuoteCard key={quote.id} quote={quote} />
          ))}
        </ul>
      </div>
    </PageSection>
  );
}
