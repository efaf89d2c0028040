"use client";

import { useEffect, useState } from "react";
import { durationLabel } from "@/lib/format.ts";

/** `ms`, plus the time that has passed `since` then. */
export function TickingDuration({ ms, since }: { ms?: number; since: string }) {
  const [now, setNow] = useState<number>();
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  if (!now) return ms === undefined ? null : durationLabel(ms);
  return durationLabel((ms ?? 0) + Math.max(0, now - Date.parse(since)));
}
