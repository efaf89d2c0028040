import { hashPageData } from "@/lib/hash-page-data.ts";
import { jsonRoute } from "@/lib/json-route.ts";
import { readWaitingQuotes } from "@/lib/waiting-quotes.ts";

/** Apart from the repository's revision, since it reads transcripts, which no other page needs. */
export const GET = jsonRoute(async (repo) => ({ revision: hashPageData(await readWaitingQuotes(repo)) }));
