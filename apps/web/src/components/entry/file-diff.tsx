import type { RedactedDiffLine } from "@whytrail/redact";
import { ChevronRight } from "lucide-react";
import { Badge } from "@/components/ui/badge.tsx";
import type { ShownFile } from "@/lib/diff/commit.ts";

const WITHHELD = {
  secrets: "Files of this kind hold secrets, so their contents are never shown.",
  encoding: "This file is not UTF-8 text, so it cannot be checked for secrets. Save it as UTF-8.",
  binary: "A binary or very large file.",
  submodule: "A submodule.",
};

export function FileDiff({ file, note }: { file: ShownFile; note?: string | undefined }) {
  const rows = file.hunks.flat();
  const lines = (kind: RedactedDiffLine["kind"]) => rows.filter((row) => row.kind === kind).length;
  const remark = note ?? remarkOn(file);
  return (
    <details open className="group mt-3 overflow-clip rounded-lg border">
      <summary className="flex list-none items-center gap-2 bg-muted px-3 py-2 text-xs -outline-offset-2 [&::-webkit-details-marker]:hidden">
        <ChevronRight className="size-3.5 text-faint group-open:rotate-90" />
        <span className="font-mono">{file.oldPath ? `${file.oldPath} → ${file.path}` : file.path}</span>
        {file.status !== "modified" && (
          <Badge tone={file.status === "added" ? "good" : file.status === "deleted" ? "bad" : "accent"}>
            {file.status}
          </Badge>
        )}
        {rows.length > 0 && !file.partial && (
          <span className="ml-auto shrink-0 space-x-1.5 font-mono text-[11px]">
            <span className="text-good">+{lines("added")}</span>
            <span className="text-bad">−{lines("removed")}</span>
          </span>
        )}
      </summary>
      {file.hunks.map((hunk) => (
        <div key={`${hunk[0]?.oldLine}:${hunk[0]?.newLine}`} className="hunk">
          {hunk.map(({ kind, text, oldLine, newLine }) => {
            const Line = kind === "added" ? "ins" : kind === "removed" ? "del" : "div";
            return (
              <Line key={`${oldLine}:${newLine}`} data-old={oldLine} data-new={newLine}>
                <span>{text.replace(/\r$/, "")}</span>
              </Line>
            );
          })}
        </div>
      ))}
      {remark && <p className="border-t px-4 py-2.5 text-faint text-xs">{remark}</p>}
    </details>
  );
}

function remarkOn({ withheld, partial, modeChange, hunks }: ShownFile): string | undefined {
  if (withheld) return WITHHELD[withheld];
  if (partial) return "The rest is too long to show here. See it with git show.";
  if (modeChange) return `The mode changed from ${modeChange.from} to ${modeChange.to}.`;
  return hunks.length === 0 ? "No lines changed." : undefined;
}
