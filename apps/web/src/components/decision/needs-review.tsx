import type { NeedsReview } from "@whytrail/search";
import { Archive, Check, CircleHelp } from "lucide-react";
import type { ReactNode } from "react";
import { shortSha } from "@/lib/format.ts";
import { entryHref } from "@/lib/routes.ts";
import { ActionButton } from "../ui/action-button.tsx";
import { Link } from "../ui/link.tsx";
import { Text } from "../ui/text.tsx";
import { confirmAction, retireAction } from "./actions.ts";
import { isCapturing } from "./is-capturing.ts";

interface Props {
  id: string;
  review: NeedsReview;
  /** The decision's title, where what stands above does not give it. */
  title?: string | undefined;
  /** More buttons. */
  children?: ReactNode;
}

/** Why a decision is in doubt, and the two answers. It stands above the link that is stretched across a card. */
export async function NeedsReviewNotice({ id, review: { why, commit }, title, children }: Props) {
  return (
    <div className="relative mt-2.5 flex flex-wrap items-center gap-x-3 gap-y-2 rounded-md border border-warn/30 bg-warn-wash px-3 py-2">
      <p className="flex min-w-0 flex-1 basis-72 gap-2">
        <CircleHelp className="mt-[3px] size-3.5 text-warn" />
        <span className="min-w-0">
          <span className="font-medium text-warn">Needs review: </span>
          {title && <Text>{`“${title}” — `}</Text>}
          <Text>{why}</Text>{" "}
          {commit && (
            <Link
              href={entryHref(commit)}
              className="whitespace-nowrap text-soft underline hover:text-accent"
            >
              {why.includes(shortSha(commit)) ? "See the commit" : `See commit ${shortSha(commit)}`}
            </Link>
          )}
        </span>
      </p>
      {(await isCapturing()) && (
        <div className="flex flex-wrap gap-2">
          <ActionButton action={confirmAction.bind(null, id)} vanishes>
            <Check /> Still holds
          </ActionButton>
          <ActionButton action={retireAction.bind(null, id)} vanishes>
            <Archive /> Retire
          </ActionButton>
          {children}
        </div>
      )}
    </div>
  );
}
