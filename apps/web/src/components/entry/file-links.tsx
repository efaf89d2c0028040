import { formatCount } from "@whytrail/system/wording";
import { decisionsHref, filesHref } from "@/lib/routes.ts";
import { Disclosure } from "../ui/disclosure.tsx";
import { Link } from "../ui/link.tsx";

export function FileLinks({ files, shown = 3 }: { files: string[]; shown?: number }) {
  const all = [...new Set(files)];
  if (all.length <= shown + 1) return <List paths={all} />;
  return (
    <>
      <List paths={all.slice(0, shown)} />
      <Disclosure title={`${formatCount(all.length - shown)} more`}>
        <div className="-mt-2">
          <List paths={all.slice(shown)} />
        </div>
      </Disclosure>
    </>
  );
}

function List({ paths }: { paths: string[] }) {
  return (
    <ul className="font-mono text-xs leading-6">
      {paths.map((path) => {
        // When space is short the folder is cut off first, so that the file's name can be read.
        const cut = Math.max(0, path.lastIndexOf("/", path.length - 2));
        return (
          <li key={path}>
            <Link
              href={path.includes("*") ? decisionsHref({ path }) : filesHref(path)}
              title={`Decisions about ${path}`}
              aria-label={path}
              className="flex w-fit max-w-full text-soft hover:text-accent"
            >
              <span className="truncate text-faint">{path.slice(0, cut)}</span>
              <span className="max-w-full shrink-0 truncate">{path.slice(cut)}</span>
            </Link>
          </li>
        );
      })}
    </ul>
  );
}
