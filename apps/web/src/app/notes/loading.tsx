import { Page, PageHeader } from "@/components/ui/page.tsx";
import { Loading } from "@/components/ui/states.tsx";

export default function LoadingNotes() {
  return (
    <Page>
      <PageHeader title="Notes" />
      <Loading label="Reading the notes." rows={2} />
    </Page>
  );
}
