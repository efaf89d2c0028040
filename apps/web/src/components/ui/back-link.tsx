import { ChevronLeft } from "lucide-react";
import { Link } from "./link.tsx";

/** The first in a wrapping row of buttons. On a phone, three of them get a line of their own. */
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
