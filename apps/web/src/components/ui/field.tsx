import { ChevronDown } from "lucide-react";
import { type ComponentProps, type ReactNode, useId } from "react";
import { cn } from "@/lib/cn.ts";

// 16 px on a phone, or the browser zooms in on focus.
const CONTROL =
  "block w-full min-w-0 rounded-md border border-line-strong bg-surface px-2.5 focus-visible:-outline-offset-1 max-md:text-[16px]";

function Labelled({ id, label, children }: { id: string; label: string; children: ReactNode }) {
  return (
    <div className="min-w-0">
      <label htmlFor={id} className="mb-1 block font-medium text-soft text-xs">
        {label}
      </label>
      {children}
    </div>
  );
}

export function Input({ label, ...props }: ComponentProps<"input"> & { label: string }) {
  const id = useId();
  return (
    <Labelled id={id} label={label}>
      <input id={id} autoComplete="off" className={cn(CONTROL, "h-8")} {...props} />
    </Labelled>
  );
}

export function Checkbox({
  label,
  hint,
  ...props
}: ComponentProps<"input"> & { label: string; hint: string }) {
  return (
    <label className="flex w-fit cursor-pointer items-start gap-2 py-0.5">
      <input type="checkbox" className="mt-0.5 size-4 shrink-0 accent-accent-solid" {...props} />
      <span>
        {label} <span className="text-faint">{hint}</span>
      </span>
    </label>
  );
}

export function Select({ label, ...props }: ComponentProps<"select"> & { label: string }) {
  const id = useId();
  return (
    <Labelled id={id} label={label}>
      <div className="relative">
        <select id={id} className={cn(CONTROL, "h-8 appearance-none truncate pr-7")} {...props} />
        <ChevronDown className="pointer-events-none absolute top-2.25 right-2 size-3.5 text-faint" />
      </div>
    </Labelled>
  );
}

export function Textarea({ label, ...props }: ComponentProps<"textarea"> & { label: string }) {
  const id = useId();
  return (
    <Labelled id={id} label={label}>
      <textarea id={id} className={cn(CONTROL, "field-sizing-content max-h-80 min-h-20 py-2")} {...props} />
    </Labelled>
  );
}
