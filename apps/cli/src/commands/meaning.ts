import { DEFAULT_MODEL, KNOWN_MODELS } from "@whytrail/meaning";
import { type MeaningStatus, meaningStatus, turnMeaningOff, turnMeaningOn } from "@whytrail/search";
import { megabytes } from "@whytrail/system/wording";
import type { Command } from "commander";
import { examples, workingDir } from "../command.ts";
import { untilInterrupted } from "../interrupt.ts";
import { meaningProgress } from "../meaning/progress.ts";
import { describeMeaning } from "../meaning/status.ts";
import { print, printable, printJson, tell } from "../output.ts";

interface Options {
  json?: boolean;
  model?: string;
}

const MODELS = KNOWN_MODELS.map(
  ({ name, bytes, languages }) =>
    `  ${name}${name === DEFAULT_MODEL ? " (the default)" : ""}\n    ${megabytes(bytes)}; ${languages}`,
);

export function registerMeaning(program: Command): void {
  const meaning = program
    .command("meaning")
    .summary("search by meaning too, with a small model on this machine")
    .description(
      "Let search find an answer that shares no word with the question. No text leaves this machine.",
    )
    .addHelpText("after", examples("whytrail meaning on", "whytrail meaning status --json"));
  const add = (
    name: string,
    description: string,
    action: (cwd: string, options: Options) => Promise<MeaningStatus>,
  ): Command =>
    meaning
      .command(name)
      .description(description)
      .option("--json", "print the status as JSON")
      .action(async (options: Options, command: Command) => {
        const status = await action(workingDir(command), options);
        if (options.json) printJson(status);
        else for (const line of describeMeaning(status)) print(printable(line));
      });
  add("on", "download the model once, and embed the history, for this clone alone", turnOn)
    .option("--model <name or folder>", "another model; by default the last one used here")
    .addHelpText("after", `\nModels:\n${MODELS.join("\n")}`);
  add("off", "search by words alone; the model and the vectors stay on disk", turnMeaningOff);
  add("status", "say whether it is on, how much is embedded, and what it takes on disk", meaningStatus);
}

function turnOn(cwd: string, { model }: Options): Promise<MeaningStatus> {
  const { onProgress, clear } = meaningProgress();
  return untilInterrupted(async (signal) => {
    try {
      return await turnMeaningOn(cwd, { model, signal, onProgress }).finally(clear);
    } finally {
      if (signal.aborted)
        tell("Stopped. What was done is kept, and `whytrail meaning on` goes on from there.");
    }
  });
}
