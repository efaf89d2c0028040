import { jsonRoute } from "@/lib/json-route.ts";
import { readWorkflowList, readWorkflowPage } from "@/lib/workflows/read.ts";

/** Apart from the repository's revision, since it looks at the work tree, which no other page needs. */
export const GET = jsonRoute(async (repo, params) => {
  const id = params.get("id");
  const { revision } = await (id ? readWorkflowPage(repo, id, params.get("phase")) : readWorkflowList(repo));
  return { revision };
});
