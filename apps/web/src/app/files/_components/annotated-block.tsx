"use client";

import { Fragment, type ReactNode, useState } from "react";
import { cn } from "@/lib/cn.ts";

interface Props {
  start: number;
  lines: string[];
  hasReason: boolean;
  /** Absent when no entry is behind these lines. */
  label: ReactNode;
  /** The entries, shown once the label or a line is pressed. */
  children: ReactNode;
}

const MARGIN = "flex px-3 py-0.5 text-left text-xs leading-5 max-md:bg-muted/60 md:border-r";

const LINES_IN_VIEW = 8;

export function AnnotatedBlock({ start, lines, hasReason, label, children }: Props) {
  // The entries stand below the line that was pressed, since the end of a long run may be out of view.
  const [openAt, setOpenAt] = useState<number>();
  const open = openAt !== undefined;
  const pressLine = (at: number) => {
    // A drag selects code, and is no press.
    if (label && getSelection()?.isCollapsed !== false) setOpenAt(at === openAt ? undefined : at);
  };
  const end = start + lines.length - 1;
  return (
    <div
      className={cn("grid grid-cols-1 md:grid-cols-[min(19rem,36%)_minmax(0,1fr)]", open && "bg-accent-wash")}
    >
      {label ? (
        <button
          type="button"
          data-row
          aria-expanded={open}
          onClick={() => setOpenAt(open ? undefined : Math.min(lines.length, LINES_IN_VIEW) - 1)}
          className={cn(MARGIN, "items-start -outline-offset-2 hover:bg-muted")}
        >
          <span className="sr-only">{end > start ? `Lines ${start} to ${end}:` : `Line ${start}:`}</span>
          {/* Beside a long run of lines, it stays in view. */}
          <span className="flex min-w-0 flex-1 items-start gap-1.5 md:sticky md:top-1">{label}</span>
        </button>
      ) : (
        <p className={cn(MARGIN, "text-faint")}>No entry</p>
      )}
      <div className={cn("source border-l-2", hasReason ? "border-bar-decision" : "border-transparent")}>
        {lines.map((text, at) => (
          <Fragment key={at}>
            {/* biome-ignore lint/a11y: the keyboard has the label's button */}
            <div
              data-line={start + at}
              onClick={() => pressLine(at)}
              className={label ? "cursor-pointer" : undefined}
            >
              <span>{text}</span>
            </div>
            {at === openAt && (
              <div className="p-2 font-sans text-sm sm:p-3">
                {!hasReason && <p className="mb-2 text-faint">No reason was recorded for these lines.</p>}
                <ul className="divide-y rounded-lg border bg-raised shadow-xs">{children}</ul>
              </div>
            )}
          </Fragment>
        ))}
      </div>
    </div>
  );
}
