import { parseDiffText } from "@/lib/diff/text.ts";
import { FileDiff } from "../entry/file-diff.tsx";

export function RunDiff({ diff }: { diff: string }) {
  const { files, notes } = parseDiffText(diff);
  return (
    <div>
      {files.map(({ file, note }, at) => (
        <FileDiff key={at} file={file} note={note} />
      ))}
      {notes.map((note) => (
        <p key={note} className="mt-2 text-faint text-xs">
          {note}
        </p>
      ))}
    </div>
  );
}
