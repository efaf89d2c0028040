import type { FoundEntry } from "@whytrail/search";
import { counted } from "@whytrail/system/wording";
import type { ReactNode } from "react";
import { FileLinks } from "@/components/entry/file-links.tsx";
import { PullRequestLink } from "@/components/entry/pull-request-link.tsx";
import { CopyButton } from "@/components/ui/copy-button.tsx";
import { Link } from "@/components/ui/link.tsx";
import { momentLabel, shortSha } from "@/lib/format.ts";
import { decisionsHref } from "@/lib/routes.ts";
import { entryStanding } from "@/lib/standing.ts";

const LINK = "hover:text-accent hover:underline";

export function Properties({ entry }: { entry: FoundEntry }) {
  const { author, git, producer, pull_request: pull, context_id: id } = entry;
  const rows: Record<string, ReactNode> = {
    Status: entryStanding(entry) ?? "Active",
    Author: author && (
      <Link href={decisionsHref({ author: author.name })} title={author.email} className={LINK}>
        {author.name}
      </Link>
    ),
    Date: momentLabel(entry.created_at),
    Revised: entry.revised_at && momentLabel(entry.revised_at),
    Branch: git.branch && (
      <Link href={decisionsHref({ branch: git.branch })} className={LINK}>
        {git.branch}
      </Link>
    ),
    Commit: git.commit_sha && (
      <Copyable label="Copy the commit's id" text={git.commit_sha} shown={shortSha(git.commit_sha)} />
    ),
    "Pull request": pull && <PullRequestLink {...pull} />,
    "Made with":
      (!["whytrail", "git"].includes(producer.tool) || producer.llm) &&
      [producer.tool, producer.llm?.model].filter(Boolean).join(", "),
    Entry: <Copyable label="Copy the entry's id" text={id} shown={id} />,
  };
  return (
    <aside aria-label="About this entry" className="min-w-0 max-lg:border-t max-lg:pt-6">
      <dl className="space-y-2">
        {Object.entries(rows).map(
          ([name, value]) =>
            value && (
              <div key={name} className="grid grid-cols-[5.5rem_minmax(0,1fr)]">
                <dt className="text-faint">{name}</dt>
                <dd>{value}</dd>
              </div>
            ),
        )}
      </dl>
      <Files {...entry.changes} />
    </aside>
  );
}

function Copyable({ label, text, shown }: { label: string; text: string; shown: string }) {
  return (
    <span className="flex items-center gap-1">
      <code title={text} className="truncate text-xs leading-5">
        {shown}
      </code>
      <CopyButton label={label} text={text} />
    </span>
  );
}

function Files({ files, file_count: total = files.length }: FoundEntry["changes"]) {
  if (files.length === 0) return null;
  return (
    <div className="mt-5 border-t pt-4">
      <h2 className="mb-1.5 text-faint">{counted(total, "file")}</h2>
      <FileLinks files={files} shown={6} />
    </div>
  );
}
