import { spawnSync } from "node:child_process";
import { aptInstall } from "./apt.mjs";

/** Programs that the capture tests run beside whytrail, and the Debian package of each. */
const PROGRAMS = {
  "git-lfs": "git-lfs",
  gpg: "gnupg",
  gpgsm: "gpgsm",
  "ssh-keygen": "openssh-client",
  "pre-commit": "pre-commit",
};

/** Their tests are skipped where one cannot be installed, and fail in CI. */
export async function ensureTestPrograms() {
  const missing = Object.entries(PROGRAMS).filter(
    ([name]) => spawnSync("sh", ["-c", `command -v ${name}`]).status !== 0,
  );
  if (missing.length === 0) return;
  const names = missing.map(([name]) => name).join(", ");
  try {
    await aptInstall(...missing.map(([, debian]) => debian));
  } catch {
    console.error(`Could not install ${names} with apt-get, so the tests that need them cannot run.`);
  }
}
