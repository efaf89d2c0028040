import type { FoundEntry } from "@whytrail/search";
import { counted } from "@whytrail/system/wording";
import { FileDiff } from "@/components/entry/file-diff.tsx";
import { PageSection } from "@/components/ui/page.tsx";
import { Pager } from "@/components/ui/pager.tsx";
import { ProblemAlert } from "@/components/ui/states.tsx";
import { Text } from "@/components/ui/text.tsx";
import { attempt } from "@/lib/attempt.ts";
import { showCommit } from "@/lib/diff/commit.ts";
import { shortSha } from "@/lib/format.ts";
import { repoToRead } from "@/lib/repo.ts";
import { entryHref } from "@/lib/routes.ts";
import { unwrap } from "@/lib/unwrap.ts";

export async function CommitSection({ entry, page }: { entry: FoundEntry; page: number }) {
  const sha = entry.git.commit_sha ?? "";
  const { value: commit, reason } = await attempt(async () => showCommit(await repoToRead(), sha, page));
  if (reason) return <ProblemAlert title="The commit cannot be shown" message={reason} />;
  if (!commit) {
    return (
      <PageSection title="Commit">
        <p className="text-faint">
          {sha ? `This clone has no commit ${shortSha(sha)}.` : "No commit is known for this entry."}
        </p>
      </PageSection>
    );
  }
  const { message, files } = commit;
  const [subject = ""] = message.split("\n", 1);
  const body = unwrap(message.slice(subject.length).replace(/^\n+/, ""));
  return (
    <PageSection title="Commit" aside={files && `${counted(files.total, "file")} changed, shown redacted`}>
      <div className="rounded-lg border bg-sunken px-4 py-3">
        <p className="font-medium">
          <Text>{subject}</Text>
        </p>
        {body && (
          <pre className="mt-2 max-w-[100ch] whitespace-pre-wrap text-soft text-xs leading-5">{body}</pre>
        )}
      </div>
      {!files && (
        <p className="mt-3 text-faint">This shallow clone lacks the commit before, so there is no diff.</p>
      )}
      {files?.items.map((file) => (
        <FileDiff key={file.path} file={file} />
      ))}
      {files && (
        <Pager
          label="Pages of files"
          page={files.page}
          size={files.size}
          total={files.total}
          href={(to) => `${entryHref(entry.context_id)}?page=${to}#commit`}
        />
      )}
    </PageSection>
  );
}
