export const CONTROL_CHARACTERS =
  // biome-ignore lint/suspicious/noControlCharactersInRegex: these are the characters to remove
  /\x1b\[[0-?]*[ -/]*[@-~]|[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

/** Text from an entry, a note or git, without anything that a terminal would act on. */
export function printable(text: string): string {
  return text.replace(CONTROL_CHARACTERS, "");
}
