import { readHealthRevision } from "@/lib/health-revision.ts";
import { jsonRoute } from "@/lib/json-route.ts";

/** Apart from the repository's revision, since it looks at the hooks, which no other page needs. */
export const GET = jsonRoute(async (repo) => ({ revision: await readHealthRevision(repo) }));
