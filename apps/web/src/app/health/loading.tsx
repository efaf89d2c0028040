import { Page, PageHeader } from "@/components/ui/page.tsx";
import { Loading } from "@/components/ui/states.tsx";

export default function LoadingHealth() {
  return (
    <Page>
      <PageHeader title="Health" />
      <Loading label="Running the checks." />
    </Page>
  );
}
