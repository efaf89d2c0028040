"use client";

import { type ReactNode, useState } from "react";
import { cn } from "@/lib/cn.ts";

interface Props {
  start: number;
  lines: string[];
  hasReason: boolean;
  /** Absent when no entry is behind these lines. */
  label: ReactNode;
  /** The entries, shown once the label is pressed. */
  children: ReactNode;
}

const MARGIN = "flex px-3 py-0.5 text-left text-xs leading-5 max-md:bg-muted/60 md:border-r";

export function AnnotatedBlock({ start, lines, hasReason, label, children }: Props) {
  const [open, setOpen] = useState(false);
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
          onClick={() => setOpen(!open)}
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
          <div key={at} data-line={start + at}>
            <span>{text}</span>
          </div>
        ))}
      </div>
      {open && (
        <div className="border-t bg-sunken p-3 md:col-span-2">
          {!hasReason && <p className="mb-2 text-faint">No reason was recorded for these lines.</p>}
          <ul className="divide-y rounded-lg border bg-raised">{children}</ul>
        </div>
      )}
    </div>
  );
}
