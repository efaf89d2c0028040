import { Compass } from "lucide-react";
import { buttonClass } from "@/components/ui/button.tsx";
import { Link } from "@/components/ui/link.tsx";
import { Page, PageHeader } from "@/components/ui/page.tsx";
import { Empty } from "@/components/ui/states.tsx";

export default function NotFound() {
  return (
    <Page>
      <PageHeader title="Not found" />
      <Empty
        icon={Compass}
        title="There is nothing at this address"
        hint="An entry or a workflow may be on another branch, or in a commit that you have not pulled."
      >
        <Link href="/" className={buttonClass()}>
          Search decisions
        </Link>
      </Empty>
    </Page>
  );
}
