import { UserError } from "@whytrail/git";
import type { Work } from "../../gate.ts";
import type { Located } from "../../state/types.ts";

export function locate({ run: { repo }, workflow, folder }: Work): Located {
  if (!repo) throw new UserError("A workflow needs a git repository.");
  return { repo, workflow, folder };
}
