// The `whytrail` bin, which only chooses a bundle.
import { commandName } from "./command-name.ts";

const isRecall = ["history", "search"].includes(commandName(process.argv));
require(`${__dirname}/${isRecall ? "recall" : "main"}.cjs`);
