import { count, tell } from "../output.ts";

export const WAIT_HELP = "in a long history, read every commit before answering (--json always does)";

export function tellUnread(unread: number | undefined): void {
  if (!unread) return;
  tell(
    `Older commits are still being read (${count(unread, "commit")} left), so there may be more. Add --wait to read them all now.`,
  );
}
