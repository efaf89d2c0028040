import type { ComponentProps } from "react";
import { cn } from "@/lib/cn.ts";

const VARIANTS = {
  primary: "bg-accent-solid px-3 text-white shadow-xs hover:brightness-110",
  outline: "border border-line-strong bg-raised px-3 shadow-xs hover:bg-muted",
  ghost: "px-2 text-soft hover:bg-selected hover:text-ink",
};

export function buttonClass(variant: keyof typeof VARIANTS = "outline"): string {
  return cn(
    "inline-flex h-8 shrink-0 items-center justify-center gap-1.5 whitespace-nowrap rounded-md font-medium",
    "disabled:opacity-60 aria-disabled:opacity-60 [&_svg]:size-3.5",
    VARIANTS[variant],
  );
}

type Props = ComponentProps<"button"> & { variant?: keyof typeof VARIANTS };

export function Button({ variant, className, ...props }: Props) {
  return <button type="button" className={cn(buttonClass(variant), className)} {...props} />;
}
