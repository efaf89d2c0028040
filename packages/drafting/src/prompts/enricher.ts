import type { Role } from "@whytrail/engine";
import { INFERENCE_RULES } from "./rules.ts";

export const ENRICHER: Role = {
  name: "enricher",
  instructions: `Read one commit, and answer in the language of its message.\n${INFERENCE_RULES}`,
};
