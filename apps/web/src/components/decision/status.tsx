import type { FoundDecision } from "@whytrail/search";
import { Archive, CircleHelp, CornerDownRight, Replace, ShieldCheck, Undo2 } from "lucide-react";
import { Fragment } from "react";
import { entryHref } from "@/lib/routes.ts";
import { type Standing, standingOf } from "@/lib/standing.ts";
import { Badge } from "../ui/badge.tsx";
import { Link } from "../ui/link.tsx";
import { Text } from "../ui/text.tsx";

const STYLES = {
  "In force": { tone: "good", icon: ShieldCheck },
  "Needs review": { tone: "warn", icon: CircleHelp },
  Superseded: { tone: "neutral", icon: Replace },
  Retired: { tone: "neutral", icon: Archive },
  Reverted: { tone: "bad", icon: Undo2 },
} as const;

export function StandingBadge({ standing, title }: { standing: Standing; title?: string | undefined }) {
  const { tone, icon: Icon } = STYLES[standing];
  return (
    <Badge tone={tone} title={title}>
      <Icon /> {standing}
    </Badge>
  );
}

/** What took a decision's place. `named` gives the decision too, where what stands above does not. */
export function Replacement({ decision, named }: { decision: FoundDecision; named?: boolean }) {
  const { title, replacements = [] } = decision;
  if (replacements.length === 0 && !named) return null;
  const standing = standingOf(decision);
  return (
    <p className="mt-1.5 flex gap-1.5 text-soft">
      <CornerDownRight className="mt-[3px] size-3.5 text-faint" />
      <span className="min-w-0">
        {named ? <Text>{`“${title}” was ${standing.toLowerCase()}`}</Text> : standing}
        {replacements.map(({ id, context_id, title }, at) => (
          <Fragment key={id}>
            {at === 0 ? " by " : " and "}
            <Link
              href={entryHref(context_id)}
              className="relative text-accent underline decoration-accent/40"
            >
              <Text>{title}</Text>
            </Link>
          </Fragment>
        ))}
      </span>
    </p>
  );
}
