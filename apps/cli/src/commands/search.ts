import type { Command } from "commander";
import { examples } from "../command.ts";
import { type ListOptions, SEARCH_LIMIT, withListOptions } from "../entries/options.ts";

export function registerSearch(program: Command): void {
  withListOptions(program.command("search"), String(SEARCH_LIMIT))
    .description("answer a question from the recorded reasons, or find entries by their words")
    .argument("<query...>", 'words or a question; also "a phrase", -without and start*')
    // `-word` belongs to the query.
    .allowUnknownOption()
    .addHelpText(
      "after",
      examples(
        'whytrail search "why do we keep jobs in Postgres?"',
        "whytrail search '\"rate limit\"' -redis",
        "whytrail search timeout --bugs --path src/api --since 2026-01-01",
        "whytrail search 缓存失效 --json",
        "whytrail search -- --force",
      ),
    )
    .action(async (words: string[], options: ListOptions, command: Command) => {
      const typed = process.argv.includes("--") ? process.argv.slice(process.argv.indexOf("--")) : [];
      const stray = words.find((word) => /^--\S+$/.test(word) && !typed.includes(word));
      // An unknown `--option` is a mistake, unless it is the whole query.
      if (stray && words.length > 1) {
        command.error(`error: unknown option '${stray}'. To search for it, put -- before the query.`);
      }
      const text = words.filter((word) => word !== "--").join(" ");
      if (text.trim() === "")
        command.error("error: the query is empty. `whytrail history` lists everything.");
      const { listEntries } = await import("../entries/list.ts");
      await listEntries(command, options, text);
    });
}
