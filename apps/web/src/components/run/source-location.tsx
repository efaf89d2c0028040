import { FileCode2 } from "lucide-react";

/** A file and line. It is not a link, since the line counts in the run's copy of the file, and Files shows the last commit's. */
export function SourceLocation({ path, line }: { path: string; line?: number | null | undefined }) {
  return (
    <span className="inline-flex gap-1.5 font-mono text-faint text-xs leading-5">
      <FileCode2 className="mt-0.75 size-3.5" />
      {line ? `${path}:${line}` : path}
    </span>
  );
}
