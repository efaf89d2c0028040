import { Link } from "@/components/ui/link.tsx";
import { filesHref } from "@/lib/routes.ts";

interface Props {
  path: string;
  /** The name of the first tab, when there are tabs. */
  first: string | false;
  onDecisions: boolean;
}

const TAB =
  "flex h-7 items-center rounded-md px-2.5 font-medium text-soft hover:text-ink aria-[current]:bg-pressed aria-[current]:text-ink aria-[current]:shadow-xs";

export function PathBar({ path, first, onDecisions }: Props) {
  const names = path ? path.split("/") : [];
  const steps = [
    { name: "All files", to: "" },
    ...names.map((name, at) => ({ name, to: names.slice(0, at + 1).join("/") })),
  ];
  return (
    <div className="mb-3 flex min-h-8 flex-wrap items-center justify-between gap-x-4 gap-y-2">
      <nav aria-label="Folders above" className="min-w-0">
        <ol className="flex flex-wrap items-center gap-x-1.5 text-base leading-6">
          {steps.map(({ name, to }, at) =>
            at === names.length ? (
              <li key={at} aria-current="page" className="font-medium">
                {name}
              </li>
            ) : (
              <li key={at} className="flex gap-1.5 after:text-faint after:content-['/']">
                <Link href={filesHref(to)} className="text-soft hover:text-accent hover:underline">
                  {name}
                </Link>
              </li>
            ),
          )}
        </ol>
      </nav>
      {first && (
        <nav aria-label="View" className="flex rounded-lg bg-muted p-0.5">
          <Link href={filesHref(path)} aria-current={onDecisions ? undefined : "page"} className={TAB}>
            {first}
          </Link>
          <Link
            href={filesHref(path, { view: "decisions" })}
            aria-current={onDecisions ? "page" : undefined}
            className={TAB}
          >
            History
          </Link>
        </nav>
      )}
    </div>
  );
}
