import type { Quote } from "@whytrail/capture";
import { Trash2 } from "lucide-react";
import { EntryFindings } from "@/components/entry/findings.tsx";
import { DialogButton } from "@/components/ui/action-button.tsx";
import { dropQuoteAction } from "../actions.ts";

const NAMED_FILES = 3;

export function QuoteCard({ quote: { id, files, findings } }: { quote: Quote }) {
  const named = files.slice(0, NAMED_FILES).join(", ");
  return (
    <li className="divide-y rounded-lg border bg-raised shadow-xs">
      <div className="flex items-center gap-x-2 rounded-t-[7px] bg-muted/50 py-1 pr-1 pl-4 text-faint text-xs">
        <span className="min-w-0 flex-1 truncate" title={files.join("\n")}>
          Goes with <span className="font-mono">{named}</span>
          {files.length > NAMED_FILES && ` and ${files.length - NAMED_FILES} more`}
        </span>
        <DialogButton
          variant="ghost"
          action={dropQuoteAction.bind(null, id)}
          title="Drop this quote?"
          hint="No commit will take it. The conversation itself is not changed."
          submit="Drop for good"
          vanishes
        >
          <Trash2 /> <span className="max-sm:sr-only">Drop</span>
        </DialogButton>
      </div>
      <EntryFindings decisions={findings.decisions} bugs={findings.bugs} />
    </li>
  );
}
