import type { Role } from "../../prompt/index.ts";
import { INFERENCE_RULES } from "./rules.ts";

export const COMMITTER: Role = {
  name: "committer",
  instructions: `Draft a Conventional Commit message for the diff, in the language of the recent subjects.
The subject is imperative, has no type prefix or full stop, and is at most 50 characters. The scope is one word, or empty.
The motive says why the change was made, and is empty unless the material shows why. The impact says what it changes for users or callers.
The message is archived too, so list no decision that only says it again in other words.
${INFERENCE_RULES}`,
};
