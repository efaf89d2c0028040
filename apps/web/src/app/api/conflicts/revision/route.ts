import { readConflicts } from "@/lib/conflicts/read.ts";
import { hashPageData } from "@/lib/hash-page-data.ts";
import { jsonRoute } from "@/lib/json-route.ts";

/** Apart from the repository's revision, since no page should wait for a look at a large working tree. */
export const GET = jsonRoute(async (repo) => ({ revision: hashPageData(await readConflicts(repo)) }));
