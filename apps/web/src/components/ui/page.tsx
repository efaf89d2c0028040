import type { ReactNode } from "react";

/** One width for all, so that nothing moves sideways from page to page. */
export function Page({ children }: { children: ReactNode }) {
  return <div className="mx-auto max-w-[68rem] px-4 pt-5 pb-16 md:px-8 md:pt-8">{children}</div>;
}

export function PageHeader({ title, children }: { title: string; children?: ReactNode }) {
  return (
    <div className="mb-5 flex flex-wrap items-baseline justify-between gap-x-4 gap-y-1">
      <h1 className="font-semibold text-xl tracking-tight">{title}</h1>
      {children && <p className="text-faint">{children}</p>}
    </div>
  );
}

export function PageSection({
  title,
  aside,
  children,
}: {
  title: string;
  aside?: ReactNode;
  children: ReactNode;
}) {
  return (
    <section className="mt-8 first:mt-0">
      <div className="mb-2.5 flex flex-wrap items-baseline gap-x-2">
        <h2 className="font-semibold">{title}</h2>
        {aside !== undefined && <span className="text-faint text-xs">{aside}</span>}
      </div>
      {children}
    </section>
  );
}
