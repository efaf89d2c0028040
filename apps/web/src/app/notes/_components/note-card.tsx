import type { Note } from "@whytrail/history/notes";
import { Clock, Replace } from "lucide-react";
import { Findings } from "@/components/entry/findings.tsx";
import { Badge } from "@/components/ui/badge.tsx";
import { Disclosure } from "@/components/ui/disclosure.tsx";
import { Link } from "@/components/ui/link.tsx";
import { momentLabel } from "@/lib/format.ts";
import { entryHref } from "@/lib/routes.ts";
import { RemoveNote } from "./remove-note.tsx";

export function NoteCard({ note }: { note: Note }) {
  const { decisions, bugs, supersedes } = note.findings;
  const unlabelled = <T extends object>(item: T) => ({ ...item, source: note.source });
  return (
    <li className="divide-y rounded-lg border bg-raised shadow-xs">
      <div className="flex flex-wrap items-center gap-x-2 rounded-t-[7px] bg-muted/50 py-1 pr-1 pl-4 text-faint text-xs">
        {momentLabel(note.time)}
        {note.files.length > 0 && (
          <Badge tone="accent">
            <Clock /> Waits for its files
          </Badge>
        )}
        {supersedes.map((id) => (
          <Link key={id} href={entryHref(id)} className="flex rounded-full py-0.5 hover:underline">
            <Badge tone="warn">
              <Replace /> Supersedes an entry
            </Badge>
          </Link>
        ))}
        <RemoveNote id={note.id} />
      </div>
      <Findings decisions={decisions.map(unlabelled)} bugs={bugs.map(unlabelled)} />
      <div className="px-4 py-2">
        <Disclosure title="As written" open={decisions.length + bugs.length === 0}>
          <pre className="mb-2 whitespace-pre-wrap text-soft text-xs leading-5">{note.text}</pre>
        </Disclosure>
      </div>
    </li>
  );
}
