import { EyeOff, Signpost } from "lucide-react";
import { EntryList } from "@/components/entry/entry-list.tsx";
import { Empty } from "@/components/ui/states.tsx";
import { Text } from "@/components/ui/text.tsx";
import { groupByCommit } from "@/lib/commit-groups.ts";
import type { HiddenFileReason, PathContent } from "@/lib/files/show.ts";

const WITHHELD: Record<HiddenFileReason, string> = {
  secrets: "Files of this kind hold secrets, so their contents are never shown.",
  encoding: "This file is not UTF-8 text, so it cannot be checked for secrets. Save it as UTF-8.",
  binary: "A binary or very large file, with no lines to show.",
  symlink: "A symbolic link, which is never followed.",
  submodule: "A submodule. Its files belong to another repository.",
  gone: "This is no longer in the repository, but its history is.",
};

export function Decisions({
  entries,
  explained,
  remarks,
  withheld,
}: Extract<PathContent, { is: "decisions" }>) {
  const notes = [
    ...(explained || entries.length === 0 ? [] : ["No reason was recorded for this."]),
    ...remarks,
  ];
  return (
    <>
      {withheld && (
        <p className="mb-3 flex gap-2.5 rounded-lg border bg-muted px-3.5 py-2.5 text-soft">
          <EyeOff className="mt-0.5 size-4 text-faint" /> {WITHHELD[withheld]}
        </p>
      )}
      {notes.length > 0 && (
        <p className="mb-3 text-faint">
          <Text>{notes.join(" ")}</Text>
        </p>
      )}
      <h2 className="sr-only">Entries</h2>
      {entries.length === 0 ? (
        <Empty
          icon={Signpost}
          title="No reason was recorded"
          hint="No entry is about this. Add a note with `whytrail log` before you next change it."
        />
      ) : (
        <EntryList rows={groupByCommit(entries)} />
      )}
    </>
  );
}
