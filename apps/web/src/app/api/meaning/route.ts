import { jsonRoute } from "@/lib/json-route.ts";
import { readMeaning } from "@/lib/meaning.ts";

export const GET = jsonRoute(readMeaning);
