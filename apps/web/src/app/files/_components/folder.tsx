import { formatCount } from "@whytrail/system/wording";
import { Bug, File, FileSymlink, FolderGit2, Folder as FolderIcon, FolderTree, Signpost } from "lucide-react";
import { Link } from "@/components/ui/link.tsx";
import { Empty } from "@/components/ui/states.tsx";
import { cn } from "@/lib/cn.ts";
import type { FolderItem, PathContent } from "@/lib/files/show.ts";
import { filesHref } from "@/lib/routes.ts";

const ICONS = { folder: FolderIcon, file: File, symlink: FileSymlink, submodule: FolderGit2 };
const KINDS = {
  decisions: { title: "Most decisions", icon: Signpost, ink: "text-accent" },
  bugs: { title: "Most bugs", icon: Bug, ink: "text-bad" },
};
const COLUMNS =
  "grid grid-cols-[minmax(0,1fr)_4rem_2.75rem] items-center gap-x-2 px-3.5 sm:grid-cols-[minmax(0,1fr)_9rem_4.5rem_3.5rem]";
const LEGEND =
  "flex items-center justify-end gap-1.5 whitespace-nowrap before:size-2 before:shrink-0 before:rounded-xs max-sm:before:hidden";
const WHOLE_ROW =
  "outline-none after:absolute after:inset-0 after:rounded-[7px] focus-visible:after:ring-2 focus-visible:after:ring-accent";

export function Folder({ items, most, hot }: Extract<PathContent, { is: "folder" }>) {
  if (items.length === 0)
    return <Empty icon={FolderTree} title="No files yet" hint="The last commit holds no files." />;
  const hasHotSpots = hot.decisions.length + hot.bugs.length > 0;
  return (
    <div
      className={cn(
        "grid grid-cols-1 items-start gap-x-6 gap-y-8",
        hasHotSpots && "lg:grid-cols-[minmax(0,1fr)_17rem]",
      )}
    >
      <div className="rounded-lg border bg-raised">
        <div
          aria-hidden
          className={cn(COLUMNS, "rounded-t-[7px] border-b bg-muted py-1.5 text-faint text-xs")}
        >
          <span className="sm:col-span-2">Name</span>
          <span className={cn(LEGEND, "before:bg-bar-decision")}>Decisions</span>
          <span className={cn(LEGEND, "before:bg-bar-bug")}>Bugs</span>
        </div>
        <ul aria-label="Files and folders" className="divide-y">
          {items.map((item, at) => (
            <Row key={at} item={item} most={most} />
          ))}
        </ul>
      </div>
      {hasHotSpots && (
        <div className="space-y-6">
          <HotSpots kind="decisions" files={hot.decisions} />
          <HotSpots kind="bugs" files={hot.bugs} />
        </div>
      )}
    </div>
  );
}

function Row({ item: { name, path, kind, decisions, bugs }, most }: { item: FolderItem; most: number }) {
  const Icon = ICONS[kind];
  const width = (amount: number): number => (amount > 0 ? Math.max((amount / most) * 98, 1) : 0);
  return (
    <li className={cn(COLUMNS, "relative py-1.5 last:rounded-b-[7px] hover:bg-muted/60")}>
      <span className="flex items-center gap-2">
        <Icon className={cn("size-4", kind === "folder" ? "fill-accent-wash text-accent" : "text-faint")} />
        {path === undefined ? (
          <span className="truncate">{name}</span>
        ) : (
          <Link href={filesHref(path)} data-row className={cn("truncate", WHOLE_ROW)}>
            {name}
          </Link>
        )}
      </span>
      <svg aria-hidden viewBox="0 0 100 4" preserveAspectRatio="none" className="h-1.5 w-full max-sm:hidden">
        <rect height={4} width={width(decisions)} className="fill-bar-decision" />
        <rect height={4} x={width(decisions)} width={width(bugs)} className="fill-bar-bug" />
      </svg>
      <Amount amount={decisions} of="decisions" />
      <Amount amount={bugs} of="bugs" />
    </li>
  );
}

function Amount({ amount, of }: { amount: number; of: string }) {
  if (amount === 0) return <span />;
  return (
    <span className="whitespace-nowrap text-right text-soft text-xs tabular-nums">
      {formatCount(amount)}
      <span className="sr-only"> with {of}</span>
    </span>
  );
}

function HotSpots({ kind, files }: { kind: keyof typeof KINDS; files: FolderItem[] }) {
  const { title, icon: Icon, ink } = KINDS[kind];
  if (files.length === 0) return null;
  return (
    <section aria-label={title}>
      <h2 className="mb-1 flex items-center gap-1.5 py-1.5 font-medium">
        <Icon className={cn("size-4", ink)} /> {title}
      </h2>
      <ol className="-mx-2">
        {files.map(({ name, path, ...tally }, at) => {
          const cut = name.lastIndexOf("/");
          return (
            <li
              key={at}
              className="relative flex items-baseline justify-between gap-3 rounded-[7px] px-2 py-1 hover:bg-muted"
            >
              <span className="min-w-0">
                <Link href={filesHref(path ?? "")} className={cn("block truncate", WHOLE_ROW)}>
                  {name.slice(cut + 1)}
                </Link>
                {cut > 0 && <span className="block truncate text-faint text-xs">{name.slice(0, cut)}</span>}
              </span>
              <Amount amount={tally[kind]} of={kind} />
            </li>
          );
        })}
      </ol>
    </section>
  );
}
