export { deliverablesOf, type ReadFile } from "./catalog.ts";
export { checkDeliverables } from "./check.ts";
export { digestOf, filesOf } from "./digest.ts";
export { handoffFor } from "./handoff.ts";
export { readPlan } from "./plan.ts";
