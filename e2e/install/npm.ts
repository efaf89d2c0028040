import { execFile } from "node:child_process";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";

export const WINDOWS = process.platform === "win32";

/** The environment of a terminal: without what an outer `npm test` added, such as the checkout's tools. */
export function npmEnv(extra: Record<string, string>): NodeJS.ProcessEnv {
  const own = Object.entries(process.env).filter(
    ([name]) => !/^(npm_(?!config_)|npm_config_local_prefix|INIT_CWD|NODE_ENV|VITEST|PATH$)/i.test(name),
  );
  const folders = (process.env.PATH ?? "")
    .split(delimiter)
    .filter((folder) => !folder.includes("node_modules"));
  return { ...Object.fromEntries(own), PATH: folders.join(delimiter), ...extra };
}

export function npmCommand(args: string[]): [string, string[]] {
  const cli = process.env.npm_execpath;
  return cli ? [process.execPath, [cli, ...args]] : ["npm", args];
}

export async function npm(cwd: string, args: string[], env: Record<string, string>): Promise<string> {
  const command = npmCommand([...args, "--no-audit", "--no-fund"]);
  const { stdout } = await promisify(execFile)(...command, { cwd, env: npmEnv(env), maxBuffer: 2 ** 26 });
  return stdout;
}

export interface Installed {
  /** The package's folder. */
  dir: string;
  /** The folder where npm put the `whytrail` command. */
  bin: string;
}

export function inPrefix(prefix: string): Installed {
  return WINDOWS
    ? { dir: join(prefix, "node_modules", "whytrail"), bin: prefix }
    : { dir: join(prefix, "lib", "node_modules", "whytrail"), bin: join(prefix, "bin") };
}

export function inProject(project: string): Installed {
  return { dir: join(project, "node_modules", "whytrail"), bin: join(project, "node_modules", ".bin") };
}
