import { formatCount } from "@whytrail/system/wording";
import { ChevronLeft, ChevronRight } from "lucide-react";
import { buttonClass } from "./button.tsx";
import { Link } from "./link.tsx";

interface Props {
  label: string;
  page: number;
  size: number;
  total: number;
  href: (page: number) => string;
}

export function Pager({ label, page, size, total, href }: Props) {
  if (total <= size) return null;
  const last = Math.min(page * size, total);
  return (
    <nav aria-label={label} className="mt-5 flex items-center gap-2">
      <p className="mr-auto text-faint tabular-nums">
        {formatCount((page - 1) * size + 1)}–{formatCount(last)} of {formatCount(total)}
      </p>
      {page > 1 && (
        <Link href={href(page - 1)} rel="prev" className={buttonClass()}>
          <ChevronLeft /> Previous
        </Link>
      )}
      {last < total && (
        <Link href={href(page + 1)} rel="next" className={buttonClass()}>
          Next <ChevronRight />
        </Link>
      )}
    </nav>
  );
}
