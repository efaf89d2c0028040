import { readTime } from "@whytrail/history";
import type { EntryStatus } from "@whytrail/search";
import { type Command, InvalidArgumentError, Option } from "commander";
import { wholeNumber } from "../command.ts";
import { WAIT_HELP } from "./unread.ts";

export interface ListOptions {
  limit?: number | undefined;
  path?: string | undefined;
  author?: string;
  branch?: string;
  type?: string;
  since?: string;
  until?: string;
  decisions?: boolean;
  bugs?: boolean;
  status?: EntryStatus;
  needsReview?: boolean;
  stored?: boolean;
  unfold?: boolean;
  wait?: boolean;
  json?: boolean;
}

function date(value: string): string {
  if (readTime(value)) return value;
  throw new InvalidArgumentError("Give a date such as 2026-03-16, or a time such as 2026-03-16T09:30:00Z.");
}

export const SEARCH_LIMIT = 20;

/** The options that `history` and `search` share. None has a short form, which `-word` in a query could be taken for. */
export function withListOptions(command: Command, defaultLimit: string): Command {
  return command
    .option("--limit <n>", `show at most this many entries (default: ${defaultLimit})`, wholeNumber(1))
    .option("--path <path>", "only entries that touched this file, folder or glob")
    .option("--author <text>", "only entries whose author's name or email has this text")
    .option("--branch <name>", "only entries recorded on this branch")
    .option("--type <type>", "only commits of this type, such as fix")
    .option("--since <date>", "from this date on", date)
    .option("--until <date>", "up to and including this date", date)
    .addOption(new Option("--decisions", "only entries with a reason or a rejected option").conflicts("bugs"))
    .option("--bugs", "only entries with a bug")
    .addOption(
      new Option("--status <status>", "only entries in this state").choices([
        "active",
        "superseded",
        "reverted",
      ]),
    )
    .option("--needs-review", "only entries with a decision that may no longer hold")
    .option("--stored", "only stored and pending entries, not commits that were read from git")
    .option("--unfold", "also list the entries that were merged into a squash")
    .option("--wait", WAIT_HELP)
    .option("--json", "print a JSON array of entries");
}
