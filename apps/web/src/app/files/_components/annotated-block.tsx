"use client";

import { Fragment, type ReactNode, useState } from "react";
import { cn } from "@/lib/cn.ts";
import { LineReasons } from "./line-reasons.tsx";

interface Props {
  path: string;
  start: number;
  lines: string[];
  /** The ids of the entries behind these lines that say why. */
  explainedBy: string[];
  /** Absent when no entry is behind these lines. */
  label: ReactNode;
  /** The entries, shown once the label or a line is pressed. */
  children: ReactNode;
}

const MARGIN = "flex px-3 py-0.5 text-left text-xs leading-5 max-md:bg-muted/60 md:border-r";

export function AnnotatedBlock({ path, start, lines, explainedBy, label, children }: Props) {
  // The entries stand below the line that was pressed, since the end of a long run may be out of view.
  const [openAt, setOpenAt] = useState<number>();
  const open = openAt !== undefined;
  const pressLine = (at: number) => {
    // A drag selects code, and is no press. A blank line has no reason of its own.
    if (lines[at]?.trim() && getSelection()?.isCollapsed !== false) setOpenAt(at === openAt ? undefined : at);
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
          onClick={() => setOpenAt(open ? undefined : 0)}
          className={cn(MARGIN, "items-start -outline-offset-2 hover:bg-muted")}
        >
          <span className="sr-only">{end > start ? `Lines ${start} to ${end}:` : `Line ${start}:`}</span>
          {/* Beside a long run of lines, it stays in view. */}
          <span className="flex min-w-0 flex-1 items-start gap-1.5 md:sticky md:top-1">{label}</span>
        </button>
      ) : (
        <p className={cn(MARGIN, "text-faint")}>No entry</p>
      )}
      <div
        className={cn(
          "source border-l-2",
          explainedBy.length > 0 ? "border-bar-decision" : "border-transparent",
        )}
      >
        {lines.map((text, at) => (
          <Fragment key={at}>
            {/* biome-ignore lint/a11y: the keyboard has the label's button */}
            <div data-line={start + at} onClick={() => pressLine(at)}>
              <span>{text}</span>
            </div>
            {at === openAt && (
              <LineReasons path={path} line={start + at} shown={explainedBy}>
                {children}
              </LineReasons>
            )}
          </Fragment>
        ))}
      </div>
    </div>
  );
}
