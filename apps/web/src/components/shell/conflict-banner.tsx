"use client";

import { counted } from "@whytrail/system/wording";
import { ChevronRight, TriangleAlert } from "lucide-react";
import { usePathname } from "next/navigation";
import { Link } from "../ui/link.tsx";
import { Text } from "../ui/text.tsx";

/** The region is always there, so that a screen reader tells of a conflict when one appears. */
export function ConflictBanner({ count, decisions }: { count: number; decisions: string[] }) {
  const isListed = usePathname() === "/conflicts";
  return (
    <div aria-live="polite">
      {count > 0 && !isListed && (
        <Link href="/conflicts" className="group block border-bad/30 border-b bg-bad-wash -outline-offset-2">
          <span className="mx-auto flex max-w-[68rem] items-center gap-2.5 px-4 py-2.5 md:px-8">
            <TriangleAlert className="size-4 text-bad" />
            <span className="min-w-0 flex-1 gap-2.5 lg:flex">
              <span className="block shrink-0 font-medium group-hover:underline">
                {counted(count, "conflict")} in your uncommitted work
              </span>{" "}
              <span className="block truncate text-soft">
                <Text>{`Against ${decisions
                  .slice(0, 3)
                  .map((title) => `“${title}”`)
                  .join(", ")}`}</Text>
              </span>
            </span>
            <ChevronRight className="size-4 text-soft" />
          </span>
        </Link>
      )}
    </div>
  );
}
