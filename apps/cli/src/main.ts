import { COMMANDS } from "./program.ts";
import { run } from "./run.ts";

run(COMMANDS);
