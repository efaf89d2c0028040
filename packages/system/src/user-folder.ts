import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";

export type Environment = Record<string, string | undefined>;

export function homeFolder(env: Environment): string {
  const home = process.platform === "win32" ? env.USERPROFILE : env.HOME;
  return home && isAbsolute(home) ? home : homedir();
}

export function userConfigFolder(env: Environment): string {
  // The XDG rules say to ignore a relative path, which would also let a repository supply these files.
  const configured = env.XDG_CONFIG_HOME;
  return join(
    configured && isAbsolute(configured) ? configured : join(homeFolder(env), ".config"),
    "whytrail",
  );
}
