import type { PhaseContent } from "@whytrail/workflow";
import { ChevronRight } from "lucide-react";
import { Markdown } from "@/components/run/markdown.tsx";
import { PageSection } from "@/components/ui/page.tsx";

export function Deliverables({ files, folder }: { files: PhaseContent["deliverables"]; folder: string }) {
  if (files.length === 0) return null;
  return (
    <PageSection
      title="Deliverables"
      aside={
        <>
          in <code>{folder}</code>
        </>
      }
    >
      <div className="space-y-2">
        {files.map(({ file, text }) => (
          <details
            key={file}
            open
            aria-label={file}
            className="group/file overflow-clip rounded-lg border bg-raised"
          >
            <summary className="flex list-none items-center gap-2 rounded-[7px] bg-sunken px-3 py-2 -outline-offset-2 hover:bg-muted">
              <ChevronRight className="size-3.5 text-faint group-open/file:rotate-90" />
              <code className="font-medium text-xs leading-5">{file}</code>
            </summary>
            <div className="border-t p-4 md:px-8.5">
              {text === null ? (
                <p className="text-faint">It has not been written yet.</p>
              ) : file.endsWith(".md") ? (
                <div className="max-w-3xl">
                  <Markdown>{text}</Markdown>
                </div>
              ) : (
                <pre className="whitespace-pre-wrap text-soft text-xs leading-5">{text}</pre>
              )}
            </div>
          </details>
        ))}
      </div>
    </PageSection>
  );
}

export function DraftedDecisions({ text }: { text: string }) {
  if (!text) return null;
  return (
    <PageSection title="Decisions that an approval records">
      <p className="mb-2 text-soft">
        A model drew these from the plan. To reword them, list them under <code>## Decisions</code> in
        plan.md.
      </p>
      <div className="max-w-3xl">
        <Markdown>{text}</Markdown>
      </div>
    </PageSection>
  );
}
