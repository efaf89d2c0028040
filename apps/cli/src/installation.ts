import { join } from "node:path";
import type { Installation } from "@whytrail/setup";

/** The hooks are built into a folder beside the CLI's. */
export const INSTALLATION: Installation = {
  node: process.execPath,
  hooksHome: join(import.meta.dirname, "..", "hooks"),
};
