import { forgetEntry } from "@whytrail/capture";
import { findRepo } from "@whytrail/git";
import { updateSearchIndex } from "@whytrail/search";
import { idWithCommit, linkedCommit } from "@whytrail/search/answer";
import type { Command } from "commander";
import { examples, workingDir } from "../command.ts";
import { requireEntry } from "../entries/require-entry.ts";
import { print, printable, printJson, tell } from "../output.ts";

export function registerForget(program: Command): void {
  program
    .command("forget")
    .summary("delete an entry that should not have been written")
    .description("Delete an entry, and stage that with a tombstone, so that no merge revives it.")
    .argument("<id>", "the entry: an id, its start or end, or a commit")
    .option("--json", "print the result as JSON")
    .addHelpText("after", examples('whytrail forget 4be1f07a && git commit -m "chore: forget an entry"'))
    .action(async (id: string, options: { json?: boolean }, command: Command) => {
      const repo = await findRepo(workingDir(command));
      const entry = await requireEntry(repo.root, id);
      const { context_id, squashed_into } = entry;
      const { files } = await forgetEntry(repo, entry);
      await updateSearchIndex(repo.root, { partial: true, quick: true });
      if (options.json) printJson({ context_id, files, squashed_into: squashed_into ?? null });
      else
        print(
          printable(
            `Forgot ${idWithCommit(context_id, entry.git.commit_sha)}. The change is staged: commit it.`,
          ),
        );
      const warn = options.json ? tell : print;
      warn(
        "Git still holds the entry in earlier commits, and in every clone. If it held a secret, rotate that secret.",
      );
      if (squashed_into)
        warn(
          printable(
            `Its text was merged into ${idWithCommit(squashed_into, linkedCommit(entry, squashed_into))}, which you may want to forget too.`,
          ),
        );
    });
}
