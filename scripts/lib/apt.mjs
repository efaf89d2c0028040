import { run } from "./run.mjs";

/** @param {string[]} args */
function aptGet(...args) {
  const command = ["DEBIAN_FRONTEND=noninteractive", "apt-get", "-o", "DPkg::Lock::Timeout=120", ...args];
  // With -n, sudo fails where it would have to ask for a password.
  return process.getuid?.() === 0
    ? run("apt-get", "env", command, { output: "on-failure" })
    : run("sudo apt-get", "sudo", ["-n", "env", ...command], { output: "on-failure" });
}

/** @type {Promise<void> | undefined} */
let updated;

/** @param {string[]} packages */
export async function aptInstall(...packages) {
  // One unreachable source fails the update, though the others may serve.
  updated ??= aptGet("update").catch((error) => console.error(error.message));
  await updated;
  await aptGet("install", "-y", "--no-install-recommends", ...packages);
}
