import { Page, PageHeader } from "@/components/ui/page.tsx";
import { Loading } from "@/components/ui/states.tsx";

export default function LoadingDebug() {
  return (
    <Page>
      <PageHeader title="Debug" />
      <Loading label="Reading the runs." rows={3} />
    </Page>
  );
}
