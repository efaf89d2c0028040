"use client";

import { Link } from "@/components/ui/link.tsx";
import type { Bucket } from "@/lib/buckets.ts";

const HEIGHT = 52;

type Column = Pick<Bucket, "entries" | "decisions" | "bugs"> & { href: string; title: string };

/** On the client, so that it arrives whole: React streams part of an SVG with a `style` that the policy blocks. */
export function Bars({ columns }: { columns: Column[] }) {
  const tallest = Math.max(
    3,
    ...columns.flatMap(({ entries, decisions, bugs }) => [entries, decisions + bugs]),
  );
  // Hidden from screen readers and the keyboard: the date filters do what a click on a bar does.
  return (
    <svg aria-hidden="true" width="100%" height={HEIGHT}>
      {columns.map((column, at) => (
        <Bar key={column.href} {...column} at={at} slot={100 / columns.length} tallest={tallest} />
      ))}
    </svg>
  );
}

interface BarProps extends Column {
  at: number;
  /** Its share of the width, in percent. */
  slot: number;
  tallest: number;
}

function Bar({ entries, decisions, bugs, href, title, at, slot, tallest }: BarProps) {
  const column = (amount: number, fill: string) => {
    const height = Math.max(2, Math.round((amount / tallest) * HEIGHT));
    const [x, width] = [`${((at + 0.14) * slot).toFixed(2)}%`, `${(slot * 0.72).toFixed(2)}%`];
    return <rect x={x} width={width} y={HEIGHT - height} height={height} rx={1.5} className={fill} />;
  };
  if (entries === 0) return column(0, "fill-line");
  return (
    <Link href={href} tabIndex={-1} scroll={false} className="hover:opacity-70">
      <title>{title}</title>
      {column(tallest, "fill-transparent")}
      {column(entries, "fill-line-strong")}
      {bugs > 0 && column(decisions + bugs, "fill-bar-bug")}
      {decisions > 0 && column(decisions, "fill-bar-decision")}
    </Link>
  );
}
