import { secretsInEnv } from "@whytrail/agents";
import type { ProjectConfig } from "@whytrail/history";
import { createRedactor, type Redactor } from "@whytrail/redact";

/** The project's redactor, which also knows the keys in the environment: an agent's error may quote them. */
export function runRedactor(
  config: ProjectConfig,
  env: NodeJS.ProcessEnv,
  keyVariables: readonly string[] = [],
): Redactor {
  const deny = [...(config.redact?.deny ?? []), ...secretsInEnv(env, keyVariables)];
  return createRedactor({ ...config.redact, deny });
}
