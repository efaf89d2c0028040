import type { ReactNode } from "react";

/** Labelled values, without those that are empty. */
export function Terms({ terms }: { terms: Record<string, ReactNode> }) {
  return (
    <dl className="space-y-2">
      {Object.entries(terms).map(
        ([name, value]) =>
          value && (
            <div key={name} className="grid gap-x-4 sm:grid-cols-[6rem_minmax(0,1fr)]">
              <dt className="text-faint text-xs leading-5">{name}</dt>
              <dd className="min-w-0">{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}
