"use client";

import { Button } from "@/components/ui/button.tsx";
import { Page, PageHeader } from "@/components/ui/page.tsx";
import { ProblemAlert } from "@/components/ui/states.tsx";

export default function ErrorPage() {
  return (
    <Page>
      <PageHeader title="Something went wrong" />
      <ProblemAlert
        title="This page cannot be shown"
        message="Check that `whytrail dashboard` is still running. Its terminal may say more."
      />
      <Button className="mt-4" onClick={() => location.reload()}>
        Try again
      </Button>
    </Page>
  );
}
