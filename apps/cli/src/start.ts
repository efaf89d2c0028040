// The `whytrail` bin, which only chooses a bundle.
import { runCached } from "@whytrail/system";
import { commandName } from "./command-name.ts";

const name = commandName(process.argv);
if (name === "history" || name === "search") {
  runCached(`${__dirname}/recall.cjs`, `${__dirname}/${name}.cache`, require);
} else if (name === "check") {
  runCached(`${__dirname}/check.cjs`, `${__dirname}/check.cache`, require);
} else if (name === "--version" || name === "-V") {
  require(`${__dirname}/recall.cjs`);
} else {
  runCached(`${__dirname}/main.cjs`, `${__dirname}/main.cache`, require);
}
