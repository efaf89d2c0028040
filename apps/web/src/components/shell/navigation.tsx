"use client";

import { usePathname } from "next/navigation";
import { Link } from "../ui/link.tsx";
import { PAGES } from "./pages.ts";

export function Navigation() {
  const path = usePathname();
  return (
    <nav
      aria-label="Pages"
      className="flex min-w-0 gap-0.5 max-md:order-3 max-md:w-full max-md:flex-wrap max-md:gap-x-0 md:flex-col"
    >
      {PAGES.map(({ href, label, icon: Icon, owns }) => (
        <Link
          key={href}
          href={href}
          aria-current={path === href || path.startsWith(owns) ? "page" : undefined}
          className="flex h-8 items-center gap-2 whitespace-nowrap rounded-md px-2 font-medium max-md:grow max-sm:basis-1/5 max-md:justify-center max-md:px-1 max-md:text-xs text-soft -outline-offset-2 hover:bg-selected/60 aria-[current]:bg-selected aria-[current]:text-ink"
        >
          <Icon className="size-4 max-md:hidden" />
          {label}
        </Link>
      ))}
    </nav>
  );
}
