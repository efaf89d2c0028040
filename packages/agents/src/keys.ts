import type { Environment } from "@whytrail/system";

const NAMES_A_SECRET = /(^|_)(API_?KEY|ACCESS_KEY|SECRET(_KEY)?|PRIVATE_KEY|TOKEN|PASSWORD|PASSWD)$/i;
// Anything shorter is more likely a word that would be blanked everywhere.
const SHORTEST_SECRET = 12;

/** The keys in an environment, for a redactor's deny list: an agent's reply or error may quote them. */
export function secretsInEnv(env: Environment, keyVariables: readonly string[] = []): string[] {
  return Object.entries(env).flatMap(([name, value = ""]) => {
    const isKey = keyVariables.includes(name) || NAMES_A_SECRET.test(name);
    // Also by the line, since output is shown by the line, and JSON writes a line break differently.
    const lines = isKey ? [...new Set([value, ...value.split("\n")])].map((line) => line.trim()) : [];
    return lines.filter((line) => line.length >= SHORTEST_SECRET && !line.startsWith("-----"));
  });
}
