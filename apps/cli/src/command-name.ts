/** What stands where the command's name belongs, before anything is loaded to parse the rest. */
export function commandName(argv: readonly string[]): string {
  let at = 2;
  while (argv[at] === "-C") at += 2;
  return argv[at] ?? "";
}
