export type { SetupChange } from "./changes.ts";
export type { CheckResult } from "./doctor/check.ts";
export { doctor, setupState } from "./doctor/doctor.ts";
export type { HookOptions } from "./hooks/install.ts";
export { whyNoteIsNotTaken } from "./hooks/unhooked.ts";
export { type InitResult, init, link } from "./init.ts";
export type { Installation } from "./link.ts";
export { repairSetup } from "./repair.ts";
export { uninstall } from "./uninstall.ts";
