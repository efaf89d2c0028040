import { ChevronDown } from "lucide-react";
import { cn } from "@/lib/cn.ts";

export function chipClass(active: boolean): string {
  return cn(
    "relative inline-flex h-7 max-w-56 items-center gap-1 whitespace-nowrap rounded-md border px-2 font-medium text-xs",
    active ? "border-accent/30 bg-accent-wash text-accent" : "text-soft hover:bg-muted",
  );
}

interface Props {
  label: string;
  value: string | undefined;
  choices: readonly string[];
  onChange: (value: string) => void;
}

/** A chip with an invisible native `<select>` on top, so that the browser's own menu opens. */
export function FilterSelect({ label, value = "", choices, onChange }: Props) {
  const options = [...new Set([...choices, value])].filter(Boolean);
  if (options.length === 0) return null;
  return (
    <span className={cn(chipClass(value !== ""), "outline-accent has-focus-visible:outline-2")}>
      <span aria-hidden className="truncate">
        {value ? `${label}: ${value}` : label}
      </span>
      <ChevronDown className="size-3" />
      <select
        aria-label={label}
        value={value}
        onChange={(event) => onChange(event.target.value)}
        className="absolute inset-0 w-full opacity-0 max-md:text-[16px]"
      >
        <option value="">Any</option>
        {options.map((choice) => (
          <option key={choice} value={choice}>
            {choice}
          </option>
        ))}
      </select>
    </span>
  );
}
