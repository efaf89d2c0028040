/** The commits that a message says it reverts, also where a squash has indented or listed that line. */
export function revertedShas(message: string): string[] {
  const lines = message.matchAll(/^[\s*]{0,8}This reverts commit\s([0-9a-f]{7,64})\b/gm);
  return Array.from(lines, ([, sha = ""]) => sha);
}
