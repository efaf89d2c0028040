import NextLink from "next/link";
import type { ComponentProps } from "react";
import { LinkProgress } from "./link-progress.tsx";

/** No prefetching: the server is local, and a list would have it render every entry on show. */
export function Link({ children, ...props }: ComponentProps<typeof NextLink>) {
  return (
    <NextLink prefetch={false} {...props}>
      {children}
      <LinkProgress />
    </NextLink>
  );
}
