import { jsonRoute } from "@/lib/json-route.ts";
import { readRevision } from "@/lib/revision.ts";

export const GET = jsonRoute(async (repo) => ({ revision: await readRevision(repo) }));
