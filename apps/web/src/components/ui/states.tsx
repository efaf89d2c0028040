import { CircleAlert, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Page, PageHeader } from "./page.tsx";
import { Text } from "./text.tsx";

interface EmptyProps {
  icon: LucideIcon;
  title: string;
  hint: string;
  children?: ReactNode;
}

export function Empty({ icon: Icon, title, hint, children }: EmptyProps) {
  return (
    <div className="flex flex-col items-center rounded-lg border border-line-strong border-dashed px-6 py-12 text-center">
      <Icon className="mb-3 size-9 rounded-lg bg-muted p-2 text-faint" />
      <p className="font-medium text-base">{title}</p>
      <p className="mt-1 max-w-md text-faint">
        <Text>{hint}</Text>
      </p>
      {children && <div className="mt-4">{children}</div>}
    </div>
  );
}

export function ProblemAlert({ title, message }: { title: string; message: string }) {
  return (
    <div role="alert" className="flex gap-2.5 rounded-lg border border-bad/30 bg-bad-wash px-3.5 py-3">
      <CircleAlert className="mt-0.5 size-4 text-bad" />
      <div className="min-w-0">
        <p className="font-medium">{title}</p>
        <p className="whitespace-pre-wrap text-soft">
          <Text>{message}</Text>
        </p>
      </div>
    </div>
  );
}

export function ProblemPage({ page, message }: { page: string; message: string }) {
  return (
    <Page>
      <PageHeader title={page} />
      <ProblemAlert title="This page cannot be shown" message={message} />
      <p className="mt-3 text-faint">It reloads by itself once that is fixed.</p>
    </Page>
  );
}
