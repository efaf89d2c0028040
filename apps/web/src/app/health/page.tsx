import { existsSync } from "node:fs";
import { join } from "node:path";
import { CONTEXT_DIR } from "@whytrail/history";
import { doctor } from "@whytrail/setup";
import { StartCapturing } from "@/components/entry/start-capturing.tsx";
import { RefreshOnChange } from "@/components/shell/refresh-on-change.tsx";
import { withLoading } from "@/components/ui/loading.tsx";
import { Page, PageHeader, PageSection } from "@/components/ui/page.tsx";
import { ProblemPage } from "@/components/ui/states.tsx";
import { Text } from "@/components/ui/text.tsx";
import { attempt } from "@/lib/attempt.ts";
import { readHealthRevision } from "@/lib/health-revision.ts";
import { repoToRead } from "@/lib/repo.ts";
import { CheckList } from "./_components/check-list.tsx";
import { HealthSummary } from "./_components/health-summary.tsx";

export const metadata = { title: "Health" };

const AGENT_CHECKS = ["agents", "models"];

export default function HealthPage() {
  return withLoading(healthView(), { title: "Health", label: "Running the checks." });
}

async function healthView() {
  const { value: found, reason } = await attempt(async () => {
    const repo = await repoToRead();
    // The revision comes first, so that a change while the checks run is not missed.
    return { repo, revision: await readHealthRevision(repo), results: await doctor(repo.root) };
  });
  if (!found) return <ProblemPage page="Health" message={reason} />;

  const { repo, revision, results } = found;
  const isNew = !existsSync(join(repo.root, CONTEXT_DIR)) && !results.some((check) => check.id === "hooks");
  const checks = results.filter((check) => !AGENT_CHECKS.includes(check.id));
  return (
    <Page>
      <RefreshOnChange url="/api/health/revision" revision={revision} />
      <PageHeader title="Health">
        <Text>The same checks as `whytrail doctor`.</Text>
      </PageHeader>
      {isNew ? (
        <StartCapturing>
          Reasons are only read from git so far. After one command, new commits keep your notes too.
        </StartCapturing>
      ) : (
        <HealthSummary checks={checks} />
      )}
      <PageSection title="Capture">
        <CheckList label="Checks" checks={checks} />
      </PageSection>
      <PageSection title="Agents">
        <CheckList label="Agents" checks={results.filter((check) => AGENT_CHECKS.includes(check.id))} />
      </PageSection>
    </Page>
  );
}
