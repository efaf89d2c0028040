import type { FoundEntry } from "@whytrail/search";

export function PullRequestLink({ number, url }: NonNullable<FoundEntry["pull_request"]>) {
  if (!url || !/^https?:\/\//.test(url)) return <span className="shrink-0">#{number}</span>;
  return (
    <a
      href={url}
      target="_blank"
      rel="noreferrer"
      aria-label={`Pull request #${number}`}
      className="relative -my-1 shrink-0 rounded-xs py-1 text-accent tabular-nums hover:underline"
    >
      #{number}
    </a>
  );
}
