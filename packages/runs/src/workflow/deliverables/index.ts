export { type Deliverable, deliverablesOf, type ReadFile } from "./catalog.ts";
export { checkDeliverables } from "./check.ts";
export { digestOf, filesOf } from "./digest.ts";
export { goalsOf, handoffFile, handoffFor } from "./handoff.ts";
export { type Complexity, type Plan, readPlan, type Task } from "./plan.ts";
