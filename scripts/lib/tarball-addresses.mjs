/**
 * Gives each locked package its tarball's address. npm then fetches just that, where it would first read the list of
 * every version of every package, which is half the cost of an install.
 * @param {string} text a lockfile
 * @param {string} registry as `npm config get registry` prints it
 */
export function withTarballAddresses(text, registry) {
  /** @type {{ packages: Record<string, { name?: string, version: string, integrity?: string, resolved?: string }> }} */
  const lockfile = JSON.parse(text);
  const base = registry.trim().replace(/\/$/, "");
  for (const [folder, locked] of Object.entries(lockfile.packages)) {
    if (!locked.integrity) continue;
    const name = locked.name ?? folder.replace(/.*node_modules\//, "");
    locked.resolved ??= `${base}/${name}/-/${name.replace(/.*\//, "")}-${locked.version}.tgz`;
  }
  return `${JSON.stringify(lockfile, null, 2)}\n`;
}
