export { BUILT_CLI, createRepo, createSandbox, type Outcome, type Sandbox, TestRepo } from "./repo.ts";
