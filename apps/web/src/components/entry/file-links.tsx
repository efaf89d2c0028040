import { decisionsHref } from "@/lib/routes.ts";
import { Link } from "../ui/link.tsx";

export function FileLinks({ files }: { files: string[] }) {
  return (
    <ul className="font-mono text-xs leading-5">
      {[...new Set(files)].map((path) => (
        <li key={path}>
          <Link
            href={decisionsHref({ path })}
            title="Decisions about this file"
            className="inline-block min-h-6 text-soft hover:text-accent hover:underline"
          >
            {path}
          </Link>
        </li>
      ))}
    </ul>
  );
}
