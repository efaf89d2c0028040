import { explainLine } from "@/lib/files/explain-line.ts";
import { jsonRoute } from "@/lib/json-route.ts";

export const GET = jsonRoute((repo, params) =>
  explainLine(repo, params.get("path") ?? "", Number(params.get("line"))),
);
