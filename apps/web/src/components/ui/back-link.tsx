import { ChevronLeft } from "lucide-react";
import { Link } from "./link.tsx";

/** A link back to a list, first in a row of buttons. On a phone, a row with three buttons wraps below it. */
export function BackLink({ href, label }: { href: string; label: string }) {
  return (
    <Link
      href={href}
      className="mr-auto -ml-1 flex items-center gap-0.5 rounded py-1 pr-1 text-faint hover:text-ink max-sm:has-[~:is(a,button)~:is(a,button)~:is(a,button)]:w-full"
    >
      <ChevronLeft className="size-4" /> {label}
    </Link>
  );
}
