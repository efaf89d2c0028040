import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";

export function Disclosure({
  title,
  open,
  children,
}: {
  title: string;
  open?: boolean;
  children: ReactNode;
}) {
  return (
    <details open={open} className="group/more">
      <summary className="flex h-6 w-fit list-none items-center gap-1 rounded pr-1 text-faint text-xs hover:text-ink">
        <ChevronRight className="size-3.5 group-open/more:rotate-90" /> {title}
      </summary>
      <div className="mt-2 space-y-3">{children}</div>
    </details>
  );
}
