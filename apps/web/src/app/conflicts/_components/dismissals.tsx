import type { Verdict } from "@whytrail/history";
import { Undo2 } from "lucide-react";
import { ActionButton } from "@/components/ui/action-button.tsx";
import { Link } from "@/components/ui/link.tsx";
import { PageSection } from "@/components/ui/page.tsx";
import { Pager } from "@/components/ui/pager.tsx";
import { Text } from "@/components/ui/text.tsx";
import { attempt } from "@/lib/attempt.ts";
import { findDecision } from "@/lib/decisions.ts";
import { dayLabel } from "@/lib/format.ts";
import { pageOf } from "@/lib/paging.ts";
import { entryHref } from "@/lib/routes.ts";
import { undoDismissalAction } from "../actions.ts";

export function Dismissals({
  root,
  dismissals,
  page,
}: {
  root: string;
  dismissals: Verdict[];
  page: number;
}) {
  if (dismissals.length === 0) return null;
  const { items, ...paging } = pageOf(dismissals, page, 10);
  return (
    <PageSection title="Dismissed" aside="remembered, and shared by the next commit">
      <ul aria-label="Dismissed" className="divide-y rounded-lg border bg-raised">
        {items.map((dismissal) => (
          <Dismissal key={dismissal.id} root={root} dismissal={dismissal} />
        ))}
      </ul>
      <Pager label="Pages of dismissals" {...paging} href={(to) => `/conflicts?dismissed=${to}`} />
    </PageSection>
  );
}

async function Dismissal({ root, dismissal }: { root: string; dismissal: Verdict }) {
  const { id, decision, path, reason, at } = dismissal;
  const { value: found } = await attempt(() => findDecision(root, decision));
  return (
    <li className="flex flex-wrap items-center gap-x-3 gap-y-2 py-2 pr-2 pl-4">
      <div className="min-w-0 flex-1">
        {found?.entry && found.decision ? (
          <Link href={entryHref(found.entry.context_id)} className="hover:text-accent hover:underline">
            <Text>{found.decision.title}</Text>
          </Link>
        ) : (
          "A decision that this branch does not have"
        )}
        <p className="text-faint text-xs">{[path, dayLabel(at), reason].filter(Boolean).join(" · ")}</p>
      </div>
      <ActionButton variant="ghost" action={undoDismissalAction.bind(null, id)} vanishes>
        <Undo2 /> Undo
      </ActionButton>
    </li>
  );
}
