import { existsSync } from "node:fs";
import { join } from "node:path";
import { CONTEXT_DIR } from "@whytrail/history";
import { doctor } from "@whytrail/setup/doctor";
import { StartCapturing } from "@/components/entry/start-capturing.tsx";
import { withLoading } from "@/components/ui/loading.tsx";
import { Page, PageHeader, Section } from "@/components/ui/page.tsx";
import { ProblemPage } from "@/components/ui/states.tsx";
import { Text } from "@/components/ui/text.tsx";
import { attempt } from "@/lib/attempt.ts";
import { repoToRead } from "@/lib/repo.ts";
import { CheckList } from "./_components/check-list.tsx";
import { Verdict } from "./_components/verdict.tsx";

export const metadata = { title: "Health" };

const AGENT_CHECKS = ["agents", "models"];

export default function HealthPage() {
  return withLoading(healthView(), { title: "Health", label: "Running the checks." });
}

async function healthView() {
  const { value, problem } = await attempt(async () => doctor((await repoToRead()).root));
  if (!value) return <ProblemPage page="Health" message={problem} />;

  const isNew = !existsSync(join((await repoToRead()).root, CONTEXT_DIR));
  const checks = value.filter((check) => !AGENT_CHECKS.includes(check.id));
  return (
    <Page>
      <PageHeader title="Health">
        <Text>The same checks as `whytrail doctor`.</Text>
      </PageHeader>
      {isNew ? (
        <StartCapturing>
          Nothing is recorded on this branch yet. After one command, each commit keeps its reasons.
        </StartCapturing>
      ) : (
        <Verdict checks={checks} />
      )}
      <Section title="Capture">
        <CheckList label="Checks" checks={checks} />
      </Section>
      <Section title="Agents">
        <CheckList label="Agents" checks={value.filter((check) => AGENT_CHECKS.includes(check.id))} />
      </Section>
    </Page>
  );
}
