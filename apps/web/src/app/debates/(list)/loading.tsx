import { Page, PageHeader } from "@/components/ui/page.tsx";
import { Loading } from "@/components/ui/states.tsx";

export default function LoadingDebates() {
  return (
    <Page>
      <PageHeader title="Debates" />
      <Loading label="Reading the runs." rows={3} />
    </Page>
  );
}
