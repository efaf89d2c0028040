import type { DebugRecord, Reproduction as Found } from "@whytrail/debug";
import { CommandOutput } from "@/components/run/command-output.tsx";
import { PageSection } from "@/components/ui/page.tsx";

const VERDICTS: Record<Found["verdict"], string> = {
  reproduced: "It failed on every run.",
  flaky: "It is flaky: some runs failed and some passed.",
  "not-reproduced": "The bug did not show.",
  "not-run": "No command was run to show the bug.",
};

const AT_HEAD: Record<NonNullable<Found["at_head"]>["verdict"], string> = {
  "fails-too": "It also fails without your uncommitted changes.",
  "uncommitted-work": "It passes without your uncommitted changes.",
  unclear: "Whether your uncommitted changes play a part is unclear.",
};

export function ReproductionSection({
  reproduction,
  baseline,
}: Pick<DebugRecord, "reproduction" | "baseline">) {
  if (!reproduction) return null;
  const { verdict, runs, at_head } = reproduction;
  return (
    <PageSection title="Reproduction">
      <p className="mb-2.5 text-soft">
        {VERDICTS[verdict]} {at_head && AT_HEAD[at_head.verdict]}
      </p>
      <div className="grid items-start gap-3 lg:grid-cols-2">
        {runs.map((result, at) => (
          <CommandOutput key={at} title={`Run ${at + 1}`} result={result} />
        ))}
        {at_head && <CommandOutput title="On the last commit" result={at_head.result} />}
        {baseline && <CommandOutput title="The suite, before" result={baseline} />}
      </div>
    </PageSection>
  );
}
