import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { request } from "node:http";
import { fileURLToPath } from "node:url";
import type { TestRepo } from "@whytrail/testing";

export const CLI =
  process.env.WHYTRAIL_TEST_CLI ?? fileURLToPath(new URL("../../dist/cli/whytrail.cjs", import.meta.url));

export interface Dashboard {
  link: string;
  origin: string;
  port: number;
  child: ChildProcess;
  output: { stdout: string; stderr: string };
  stop(signal?: NodeJS.Signals): Promise<void>;
}

/** Runs the built `whytrail dashboard`, until it has printed its link. `preload` is a script that runs first. */
export async function startDashboard(
  repo: TestRepo,
  args = ["--no-open", "--port", "0"],
  env = {},
  preload?: string,
): Promise<Dashboard> {
  const child = fork(CLI, ["dashboard", ...args], {
    execArgv: preload ? ["--require", preload] : [],
    silent: true,
    cwd: repo.dir,
    env: { ...repo.sandbox.env, ...env },
  });
  const output = { stdout: "", stderr: "" };
  const closed = once(child, "close");
  child.stderr.on("data", (chunk) => {
    output.stderr += chunk;
  });
  const link = await new Promise<string>((resolve, reject) => {
    child.stdout.on("data", (chunk) => {
      output.stdout += chunk;
      if (output.stdout.endsWith("\n")) resolve(output.stdout.trim());
    });
    closed.then(() => reject(new Error(`The dashboard ended: ${output.stderr}`)));
  });
  const { origin, port } = new URL(link);
  const stop = async (signal?: NodeJS.Signals) => {
    child.kill(signal);
    await closed;
  };
  return { link, origin, port: Number(port), child, output, stop };
}

/** One request with exactly these headers, which `fetch` does not allow for Host. */
export async function send(port: number, path: string, headers = {}, method = "GET", body?: Buffer | string) {
  const [response] = await once(
    request({ host: "127.0.0.1", port, path, method, headers, agent: false }).end(body),
    "response",
  );
  const chunks = await response.toArray();
  return { status: response.statusCode, headers: response.headers, body: Buffer.concat(chunks).toString() };
}

export async function cookieFrom(link: string): Promise<string> {
  const { port, search } = new URL(link);
  return (await send(Number(port), `/${search}`)).headers["set-cookie"][0].split(";")[0];
}
