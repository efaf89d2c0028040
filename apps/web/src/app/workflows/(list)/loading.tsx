import { Page, PageHeader } from "@/components/ui/page.tsx";
import { Loading } from "@/components/ui/states.tsx";

export default function LoadingWorkflows() {
  return (
    <Page>
      <PageHeader title="Workflows" />
      <Loading label="Reading the workflows." rows={3} />
    </Page>
  );
}
