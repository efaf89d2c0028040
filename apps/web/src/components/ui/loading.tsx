import { setTimeout as sleep } from "node:timers/promises";
import { type ReactNode, Suspense } from "react";
import { cn } from "@/lib/cn.ts";
import { Page, PageHeader } from "./page.tsx";

const WIDTHS = ["w-2/3", "w-1/2", "w-3/4", "w-2/5", "w-3/5"];

export const READING_HISTORY = "Reading the history. A long one takes a while the first time.";

export function Loading({ label, rows = WIDTHS.length }: { label: string; rows?: number }) {
  return (
    <div role="status" className="appear-late">
      <p className="mb-3 text-faint">{label}</p>
      {WIDTHS.slice(0, rows).map((width) => (
        <div key={width} className="mb-2 space-y-2.5 rounded-lg border p-4 motion-safe:animate-pulse">
          <div className={cn("h-3 rounded bg-selected", width)} />
          <div className="h-3 w-5/6 rounded bg-muted" />
        </div>
      ))}
    </div>
  );
}

interface Waiting {
  title: string;
  label: string;
  /** When this changes, the loading state is shown again. */
  key?: string;
  patienceMs?: number;
}

/**
 * A page, with a loading state only if it is slow. A `loading.tsx` would show on every visit, and React keeps one
 * up for 300 ms. It would also fix the status at 200, where a quick page can still answer 404 or redirect.
 */
export async function withLoading(
  page: Promise<Awaited<ReactNode>>,
  { title, label, key, patienceMs = 400 }: Waiting,
): Promise<ReactNode> {
  const quick = await Promise.race([page, sleep(patienceMs)]);
  const loading = (
    <Page>
      <PageHeader title={title} />
      <Loading label={label} />
    </Page>
  );
  return (
    <Suspense key={key} fallback={loading}>
      {quick ?? page}
    </Suspense>
  );
}
