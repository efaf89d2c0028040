import { FileCode2 } from "lucide-react";

/** No link: the line is one of the run's copy, and Files shows the last commit. */
export function Place({ path, line }: { path: string; line?: number | null | undefined }) {
  return (
    <span className="inline-flex gap-1.5 font-mono text-faint text-xs leading-5">
      <FileCode2 className="mt-0.75 size-3.5" />
      {line ? `${path}:${line}` : path}
    </span>
  );
}
