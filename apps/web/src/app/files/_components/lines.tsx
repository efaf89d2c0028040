import { saysWhy } from "@whytrail/history";
import type { CodeEntry } from "@whytrail/search";
import { alreadySays } from "@whytrail/search/answer";
import { Bug, File, GitCommitHorizontal, Signpost } from "lucide-react";
import { StatusBadges } from "@/components/entry/badges.tsx";
import { EntryCard } from "@/components/entry/entry-card.tsx";
import { Empty } from "@/components/ui/states.tsx";
import { Text } from "@/components/ui/text.tsx";
import { buildCard } from "@/lib/card-content.ts";
import { cn } from "@/lib/cn.ts";
import type { LineBlock } from "@/lib/files/line-blocks.ts";
import { AnnotatedBlock } from "./annotated-block.tsx";

export function FileLines({ path, blocks }: { path: string; blocks: LineBlock[] }) {
  if (blocks.length === 0)
    return <Empty icon={File} title="An empty file" hint="It has no lines to explain." />;
  // One element for each entry, so that React sends it once however many blocks of lines it has.
  const cards = new Map(
    blocks
      .flatMap(({ entries }) => entries)
      .map((entry) => [entry, <EntryCard key={entry.context_id} entry={entry} mark={undefined} dated />]),
  );
  return (
    <div className="divide-y overflow-clip rounded-lg border bg-raised">
      <h2 className="sr-only">Lines</h2>
      {blocks.map(({ start, lines, entries }) => (
        <AnnotatedBlock
          key={start}
          path={path}
          start={start}
          explainedBy={entries.filter(saysWhy).map(({ context_id }) => context_id)}
          lines={lines}
          label={entries[0] && <Label entry={entries[0]} others={entries.length - 1} room={lines.length} />}
        >
          {entries.map((entry) => cards.get(entry))}
        </AnnotatedBlock>
      ))}
    </div>
  );
}

function Label({ entry, others, room }: { entry: CodeEntry; others: number; room: number }) {
  const { title, reason, lead, points } = buildCard(entry);
  const isBug = !lead && entry.bugs.length > 0;
  const Icon = isBug ? Bug : saysWhy(entry) ? Signpost : GitCommitHorizontal;
  const stands = saysWhy(entry) && entry.status === "active";
  const detail = reason || points[0]?.text;
  return (
    <>
      <Icon
        className={cn("mt-[3px] size-3.5", !stands ? "text-faint" : isBug ? "text-bad" : "text-accent")}
      />
      <span className="min-w-0 flex-1">
        <span
          className={cn(room > 1 ? "line-clamp-2" : "line-clamp-1", stands ? "font-medium" : "text-faint")}
        >
          <Text>{title}</Text>
        </span>
        {detail && room > 3 && !alreadySays(title, detail) && (
          <span className="line-clamp-2 text-soft">
            <Text>{detail}</Text>
          </span>
        )}
      </span>
      {others > 0 && <span className="shrink-0 text-faint">+{others}</span>}
      <StatusBadges entry={entry} />
    </>
  );
}
