import type { FoundEntry } from "@whytrail/search";
import { dayLabel, shortSha } from "@/lib/format.ts";
import { headline } from "@/lib/headline.ts";
import { entryHref } from "@/lib/routes.ts";
import { Link } from "../ui/link.tsx";
import { Text } from "../ui/text.tsx";
import { StatusBadges } from "./badges.tsx";

export function EntryLinks({ entries }: { entries: FoundEntry[] }) {
  return (
    <ul className="divide-y rounded-lg border bg-raised">
      {entries.map((entry) => (
        <li key={entry.context_id}>
          <Link
            href={entryHref(entry.context_id)}
            data-row
            className="flex items-center gap-x-2 gap-y-1 max-sm:flex-wrap rounded-[7px] px-4 py-2 -outline-offset-1 hover:bg-muted"
          >
            <span className="line-clamp-2">
              <Text>{headline(entry)}</Text>
            </span>
            <StatusBadges entry={entry} />
            <span className="ml-auto shrink-0 text-faint text-xs">{dayLabel(entry.created_at)}</span>
            {entry.git.commit_sha && (
              <span className="shrink-0 font-mono text-[11px] text-faint">
                {shortSha(entry.git.commit_sha)}
              </span>
            )}
          </Link>
        </li>
      ))}
    </ul>
  );
}
