export { BUILT_CLI, createRepo, createSandbox, type Outcome, TestRepo } from "./repo.ts";
