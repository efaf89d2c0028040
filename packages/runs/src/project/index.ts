export { isApproved, rememberApproval } from "./approvals.ts";
export { approve, type WantedCommand } from "./approve.ts";
export { projectCommands } from "./detect.ts";
export { executeCommand, runCommand } from "./execute.ts";
export { isLoneRunner } from "./lone-runner.ts";
export { commandForTest } from "./one-test.ts";
export { refusalOf } from "./refusal.ts";
export type { CommandResult, ProjectCommands } from "./schema.ts";
