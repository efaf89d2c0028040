import { spawn } from "node:child_process";
import { tmpdir } from "node:os";

function opener(env: NodeJS.ProcessEnv): [string, ...string[]] {
  if (env.BROWSER) return [env.BROWSER];
  if (process.platform === "darwin") return ["open"];
  if (process.platform === "win32") return ["rundll32", "url.dll,FileProtocolHandler"];
  return [env.WSL_DISTRO_NAME ? "wslview" : "xdg-open"];
}

/** Resolves when the opener ends, to whether it worked. The browser outlives this process. */
export function openBrowser(url: string, env: NodeJS.ProcessEnv): Promise<boolean> {
  const [command, ...args] = opener(env);
  return new Promise((resolve) => {
    spawn(command, [...args, url], { env, cwd: tmpdir(), stdio: "ignore", detached: true })
      .on("error", () => resolve(false))
      .on("exit", (code) => resolve(code === 0))
      .unref();
  });
}
