import { attempt } from "@/lib/attempt.ts";
import { readOverview } from "@/lib/entries.ts";
import { repoToRead } from "@/lib/repo.ts";

/** Before `init` nothing can be stored, so no button offers to. */
export async function isCapturing(): Promise<boolean> {
  const { value } = await attempt(async () => readOverview((await repoToRead()).root));
  return value?.capturing ?? false;
}
