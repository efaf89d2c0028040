export { CLI_KINDS } from "./cli/definition.ts";
export { secretsInEnv } from "./keys.ts";
export { type AgentDescription, describeAgents, HOW_TO_CONNECT, loadRoster } from "./roster.ts";
export { type AgentTest, testAgent } from "./test-agent.ts";
export {
  type Access,
  type Agent,
  AgentError,
  type AgentEvent,
  type AgentReply,
  type AgentRequest,
  type FailureCause,
  type Roster,
  type Usage,
} from "./types.ts";
export { readUserConfig, userConfigFile } from "./user-config.ts";
