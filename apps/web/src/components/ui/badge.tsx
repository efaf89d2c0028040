import type { ComponentProps } from "react";
import { cn } from "@/lib/cn.ts";

const TONES = {
  neutral: "bg-muted text-soft",
  accent: "bg-accent-wash text-accent",
  good: "bg-good-wash text-good",
  warn: "bg-warn-wash text-warn",
  bad: "bg-bad-wash text-bad",
};

export type Tone = keyof typeof TONES;

export function Badge({ tone = "neutral", ...props }: ComponentProps<"span"> & { tone?: Tone }) {
  return (
    <span
      className={cn(
        "inline-flex h-5 shrink-0 items-center gap-1 whitespace-nowrap rounded-full px-2 font-medium text-xs [&_svg]:size-3",
        TONES[tone],
      )}
      {...props}
    />
  );
}
