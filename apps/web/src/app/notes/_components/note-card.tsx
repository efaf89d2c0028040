import { type Note, type StrandedNote, whyStranded } from "@whytrail/capture";
import { splitRef } from "@whytrail/history";
import { Clock, Replace, Unlink } from "lucide-react";
import { EntryFindings } from "@/components/entry/findings.tsx";
import { Badge } from "@/components/ui/badge.tsx";
import { Disclosure } from "@/components/ui/disclosure.tsx";
import { Link } from "@/components/ui/link.tsx";
import { momentLabel } from "@/lib/format.ts";
import { entryHref } from "@/lib/routes.ts";
import { AttachNote, type CommitChoice } from "./attach-note.tsx";
import { RemoveNote } from "./remove-note.tsx";

export function NoteCard({ note, commits }: { note: Note | StrandedNote; commits: readonly CommitChoice[] }) {
  const { decisions, bugs, supersedes } = note.findings;
  const unlabelled = <T extends object>(item: T) => ({ ...item, source: note.source });
  return (
    <li className="divide-y rounded-lg border bg-raised shadow-xs">
      <div className="flex flex-wrap items-center gap-x-2 rounded-t-[7px] bg-muted/50 py-1 pr-1 pl-4 text-faint text-xs">
        {momentLabel(note.time)}
        {note.files.length > 0 && !("gone" in note) && (
          <Badge tone="accent">
            <Clock /> Waits for its files
          </Badge>
        )}
        {supersedes.map((id) => (
          <Link
            key={id}
            href={entryHref(splitRef(id).id)}
            className="flex rounded-full py-0.5 hover:underline"
          >
            <Badge tone="warn">
              <Replace /> Supersedes a decision
            </Badge>
          </Link>
        ))}
        <div className="ml-auto flex items-center">
          {commits.length > 0 && <AttachNote id={note.id} commits={commits} />}
          <RemoveNote id={note.id} />
        </div>
      </div>
      {"gone" in note && (
        <p className="flex gap-2 px-4 py-2 text-soft text-xs">
          <Unlink className="mt-px size-3.5 shrink-0 text-warn" />
          <span className="min-w-0 break-words first-letter:uppercase">{whyStranded(note)}.</span>
        </p>
      )}
      <EntryFindings decisions={decisions.map(unlabelled)} bugs={bugs.map(unlabelled)} />
      <div className="px-4 py-2">
        <Disclosure title="As written" open={decisions.length + bugs.length === 0}>
          <pre className="mb-2 whitespace-pre-wrap text-soft text-xs leading-5">{note.text}</pre>
        </Disclosure>
      </div>
    </li>
  );
}
