// Every export of this file is run on each commit.
export { ciFiles } from "./ci-files.ts";
export { configFiles } from "./config-files.ts";
export { changedDependencies } from "./dependencies/changed-dependencies.ts";
export { changedExports } from "./exports/changed-exports.ts";
export { migrations } from "./migrations.ts";
export { movedModules } from "./moves.ts";
export { writtenReasons } from "./reasons/written-reasons.ts";
export { testFiles } from "./test-files.ts";
