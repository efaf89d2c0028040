// Every export of this file is run on each commit.
export { ciFiles } from "./ci-files.ts";
export { addedComments } from "./comments/index.ts";
export { configFiles } from "./config-files.ts";
export { dependencies } from "./dependencies/index.ts";
export { changedExports } from "./exports/index.ts";
export { migrations } from "./migrations.ts";
export { movedModules } from "./moves.ts";
export { testFiles } from "./test-files.ts";
