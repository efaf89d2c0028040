import type { ProjectConfig } from "@whytrail/history";
import { createRedactor, type Redactor } from "@whytrail/redact";

const NAMES_A_SECRET = /(^|_)(API_?KEY|ACCESS_KEY|SECRET(_KEY)?|PRIVATE_KEY|TOKEN|PASSWORD|PASSWD)$/i;
// Anything shorter is more likely a word that would be blanked everywhere.
const SHORTEST_SECRET = 12;

/** The project's redactor, which also knows the keys in the environment: an agent's error may quote them. */
export function runRedactor(
  config: ProjectConfig,
  env: NodeJS.ProcessEnv,
  keyVariables: readonly string[] = [],
): Redactor {
  const keys = Object.entries(env).flatMap(([name, value = ""]) => {
    const isKey = keyVariables.includes(name) || NAMES_A_SECRET.test(name);
    // Also by the line, since output is shown by the line, and JSON writes a line break differently.
    const lines = isKey ? [...new Set([value, ...value.split("\n")])].map((line) => line.trim()) : [];
    return lines.filter((line) => line.length >= SHORTEST_SECRET && !line.startsWith("-----"));
  });
  return createRedactor({ ...config.redact, deny: [...(config.redact?.deny ?? []), ...keys] });
}
