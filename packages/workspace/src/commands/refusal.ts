import type { Redactor } from "@whytrail/redact";

const MAX_LENGTH = 4000;
const INVISIBLE = /(?![\n\t ])[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]/gu;
/** Enough to push the rest of a command out of view. */
const PADDING = /\s{80}|(?:\n[ \t]*){5}/;

/** With each character that would not show, or that a terminal would act on, spelt out. */
export const escapeInvisible = (text: string): string =>
  text.replace(INVISIBLE, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);

/** Why a command may not run, whoever approves it: what is shown and stored has to be what runs. */
export function whyRefused(command: string, redactor: Redactor): string | undefined {
  if (command.trim() === "") return "The command is empty.";
  if (command.length > MAX_LENGTH)
    return `The command is over ${MAX_LENGTH} characters long. Put it in a script, and run that.`;
  if (escapeInvisible(command) !== command || PADDING.test(command))
    return "The command holds control or invisible characters, or a long blank stretch, so it cannot be shown as it would run. Type it again without them.";
  // A model's reply and a run's input have been redacted already.
  if (redactor.text(command) !== command || command.includes("[REDACTED]"))
    return "The command holds what looks like a secret, which a run cannot store. Put the value in an environment variable and write $NAME in its place, or list it under `redact.allow` if it is no secret.";
  return undefined;
}
