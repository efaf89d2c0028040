import { GitCommitHorizontal } from "lucide-react";
import { entryHref } from "@/lib/routes.ts";
import { EntryCommit } from "../entry/entry-commit.tsx";
import { Link } from "../ui/link.tsx";
import { PageSection } from "../ui/page.tsx";
import { Text } from "../ui/text.tsx";
import type { CitedEntries } from "./entry-mentions.ts";

export function Cited({ cited, title = "Past decisions cited" }: { cited: CitedEntries; title?: string }) {
  if (cited.length === 0) return null;
  return (
    <PageSection title={title}>
      <ul className="divide-y rounded-lg border bg-raised">
        {cited.map(({ id, title }) => (
          <li key={id + title}>
            <Link
              href={entryHref(id)}
              data-row
              className="flex items-center gap-2 rounded-[7px] px-4 py-2 -outline-offset-1 hover:bg-muted"
            >
              <GitCommitHorizontal className="size-4 text-faint" />
              <span>
                <Text>{title}</Text>
              </span>
              <span className="ml-auto shrink-0 font-mono text-[11px] text-faint">
                <EntryCommit id={id} />
              </span>
            </Link>
          </li>
        ))}
      </ul>
    </PageSection>
  );
}
