import { attempt } from "@/lib/attempt.ts";
import { readConflicts } from "@/lib/conflicts/read.ts";
import { hashPageData } from "@/lib/hash-page-data.ts";
import { repoToRead } from "@/lib/repo.ts";
import { ConflictBanner } from "./conflict-banner.tsx";
import { RefreshOnChange } from "./refresh-on-change.tsx";

/** Follows the uncommitted work for every page. A page is refreshed when the conflicts change, not at each edit. */
export async function ConflictWatch() {
  const { value: repo } = await attempt(repoToRead);
  if (!repo) return null;
  const found = await readConflicts(repo);
  const open = found.value?.open ?? [];
  return (
    <>
      <RefreshOnChange url="/api/conflicts/revision" revision={hashPageData(found)} />
      <ConflictBanner count={open.length} decisions={[...new Set(open.map(({ decision }) => decision))]} />
    </>
  );
}
