/** The command's name, found without loading the argument parser. */
export function commandName(argv: readonly string[]): string {
  let at = 2;
  while (argv[at] === "-C") at += 2;
  return argv[at] ?? "";
}
