import { type ContentDigests, type LocatedWorkflow, workflowChanges } from "@whytrail/workflow";
import { RunDiff } from "@/components/run/run-diff.tsx";
import { PageSection } from "@/components/ui/page.tsx";
import { ProblemAlert } from "@/components/ui/states.tsx";
import { attempt } from "@/lib/attempt.ts";
import { repoToRead } from "@/lib/repo.ts";
import { dashboardRunHome } from "@/lib/runs/home.ts";

/** Read only when the page is drawn. Polling goes by the code's digest, which costs less. */
export async function WorkflowDiff({ located, seen }: { located: LocatedWorkflow; seen: ContentDigests }) {
  const { value: diff, reason } = await attempt(async () =>
    workflowChanges(dashboardRunHome(await repoToRead()), located, seen),
  );
  return (
    <PageSection title="Changes" aside="since the workflow began, committed or not">
      {reason && <ProblemAlert title="The changes cannot be shown" message={reason} />}
      {diff === "" && <p className="text-faint">No code has changed yet.</p>}
      {diff && <RunDiff diff={diff} />}
    </PageSection>
  );
}
