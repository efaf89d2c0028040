import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { cn } from "@/lib/cn.ts";
import type { Tone } from "../ui/badge.tsx";

const TONES: Record<Tone, string> = {
  neutral: "bg-sunken [&>svg]:text-faint",
  accent: "border-accent/30 bg-accent-wash [&>svg]:text-accent",
  good: "border-good/30 bg-good-wash [&>svg]:text-good",
  warn: "border-warn/30 bg-warn-wash [&>svg]:text-warn",
  bad: "border-bad/30 bg-bad-wash [&>svg]:text-bad",
};

interface Props {
  tone: Tone;
  icon: LucideIcon;
  title: string;
  children?: ReactNode;
}

export function Notice({ tone, icon: Icon, title, children }: Props) {
  return (
    <section aria-label={title} className={cn("flex gap-2.5 rounded-lg border px-4 py-3", TONES[tone])}>
      <Icon className="mt-0.5 size-4" />
      <div className="min-w-0 flex-1">
        <h2 className="font-semibold">{title}</h2>
        <div className="text-soft">{children}</div>
      </div>
    </section>
  );
}
