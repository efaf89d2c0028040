import { Page, PageHeader } from "@/components/ui/page.tsx";
import { Loading } from "@/components/ui/states.tsx";

export default function LoadingDecisions() {
  return (
    <Page>
      <PageHeader title="Decisions" />
      <Loading label="Reading the history. A long one takes a while the first time." />
    </Page>
  );
}
