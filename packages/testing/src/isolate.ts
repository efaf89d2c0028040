import { homedir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";
import { createSandbox } from "./repo.ts";

// Code under test starts git with this process's environment, so that gets a HOME of its own too.
const { PATH } = process.env;
// Downloads are kept across runs, but code under test must not see the user's own models.
process.env.WHYTRAIL_TEST_CACHE ??= process.env.XDG_CACHE_HOME || join(homedir(), ".cache");
delete process.env.XDG_CACHE_HOME;
const sandbox = createSandbox();
for (const name of Object.keys(process.env)) {
  if (/^(GIT_|CLAUDE|CODEX_|GEMINI_|CURSOR_)/.test(name)) delete process.env[name];
}
Object.assign(process.env, sandbox.env);
afterAll(() => {
  sandbox.remove();
  // The sandbox's PATH may lead into it, and the next file may run in this process.
  Object.assign(process.env, { PATH });
});
