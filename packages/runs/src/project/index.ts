export { isApproved, rememberApproval } from "./approvals.ts";
export { type Approval, approve, type WantedCommand } from "./approve.ts";
export { projectCommands } from "./detect.ts";
export { type CommandOptions, executeCommand, runCommand } from "./execute.ts";
export { commandForTest } from "./one-test.ts";
export { refusalOf } from "./refusal.ts";
export { type CommandResult, commandResultSchema, type ProjectCommands, type TestCounts } from "./schema.ts";
