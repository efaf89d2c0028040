import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./paths.mjs";

/** An expected failure. Its message is printed without a stack trace. */
export class StepError extends Error {}

const NO_TELEMETRY = {
  DO_NOT_TRACK: "1",
  NEXT_TELEMETRY_DISABLED: "1",
  TURBO_TELEMETRY_DISABLED: "1",
  TURBO_TELEMETRY_MESSAGE_DISABLED: "1",
};

// npm hands its own flags to scripts. Those of `npm install -g` or `npm pack --dry-run` would
// send a nested install elsewhere, or make it do nothing.
const OUTER_NPM_FLAG =
  /^npm_config_(global|location|dry.run|json|omit|production|workspaces?|allow.scripts|ignore.scripts|install.(links|strategy)|package.lock(.only)?)$/i;

/**
 * @typedef {object} RunOptions
 * @property {string} [cwd]
 * @property {Record<string, string>} [env]
 * @property {"inherit" | "stderr" | "on-failure"} [output] where the program's output goes
 * @property {boolean} [shell]
 */

/**
 * @param {string} label names the step in the error
 * @param {string} command
 * @param {string[]} args
 * @param {RunOptions} [options]
 * @returns {Promise<void>}
 */
export function run(label, command, args, { cwd = root, env, output = "stderr", shell = false } = {}) {
  const inherited = Object.entries(process.env).filter(([name]) => !OUTER_NPM_FLAG.test(name));
  const held = output === "on-failure";
  const child = spawn(command, args, {
    cwd,
    shell,
    env: { ...Object.fromEntries(inherited), ...NO_TELEMETRY, ...env },
    stdio: held ? ["ignore", "pipe", "pipe"] : ["ignore", output === "inherit" ? 1 : 2, 2],
  });
  let printed = "";
  for (const input of [child.stdout, child.stderr]) {
    input?.setEncoding("utf8").on("data", (text) => {
      printed += text;
    });
  }
  return new Promise((resolve, reject) => {
    child.on("error", (error) => reject(new StepError(`${label} could not start: ${error.message}`)));
    child.on("close", (code, signal) => {
      if (code === 0) resolve();
      else reject(new StepError(`${printed}${label} failed (${signal ?? `exit ${code}`}).`));
    });
  });
}

/**
 * Runs an installed package's program through Node, which needs no `.cmd` file and no shell on Windows.
 * @param {string} name the package
 * @param {string[]} args
 * @param {RunOptions} [options]
 */
export function runTool(name, args, options) {
  const folder = join(root, "node_modules", name);
  /** @type {{ bin: string | Record<string, string> }} */
  const { bin } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const [program = name, script = ""] =
    typeof bin === "string" ? [name, bin] : (Object.entries(bin)[0] ?? []);
  return run(program, process.execPath, [join(folder, script), ...args], options);
}

/**
 * @param {string[]} args fixed words: Windows may pass them through a shell
 * @param {RunOptions} [options]
 */
export function runNpm(args, options) {
  const label = `npm ${args[0]}`;
  const cli = process.env.npm_execpath;
  if (cli?.endsWith("npm-cli.js")) return run(label, process.execPath, [cli, ...args], options);
  return run(label, "npm", args, { ...options, shell: process.platform === "win32" });
}

/**
 * Like `Promise.all`, but lets every step end before it fails, so that none is left half done.
 * @param {Promise<unknown>[]} steps
 */
export async function together(...steps) {
  const results = await Promise.allSettled(steps);
  const errors = results.flatMap((result) => (result.status === "rejected" ? [result.reason] : []));
  if (errors.length > 0) {
    throw (
      errors.find((error) => !(error instanceof StepError)) ??
      new StepError(errors.map((e) => e.message).join("\n"))
    );
  }
}

/** @param {() => Promise<unknown>} script */
export async function main(script) {
  try {
    await script();
  } catch (error) {
    console.error(error instanceof StepError ? error.message : error);
    process.exitCode = 1;
  }
}
