"use client";

import { type ReactNode, useEffect, useRef } from "react";

/** The frame of a form that starts a run. */
export function StartCard({ focused, children }: { focused: boolean; children: ReactNode }) {
  const card = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (focused) card.current?.querySelector<HTMLElement>("textarea:enabled")?.focus();
  }, [focused]);
  return (
    <div ref={card} className="space-y-3 rounded-lg border bg-raised p-4 shadow-xs">
      {children}
    </div>
  );
}
