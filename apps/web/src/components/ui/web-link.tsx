import type { ReactNode } from "react";

/** A link to an address from outside. One that is not on the web stays text. */
export function WebLink({ href, children }: { href: string; children: ReactNode }) {
  if (!/^https?:\/\//i.test(href)) return children;
  return (
    <a href={href} title={href} target="_blank" rel="noreferrer" className="text-accent underline">
      {children}
    </a>
  );
}
