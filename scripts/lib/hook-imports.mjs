import { isBuiltin } from "node:module";

const ALLOWED_FILE =
  /^(hooks\/src|scripts\/lib|packages\/(system|git|redact|history|extract|coding-agents|entry-builder|conversations|check|capture)\/src|(.*\/)?node_modules\/(jsonc-parser|smol-toml|zod\/(mini|v4\/(mini|core))))\//;
const NETWORK_MODULE = /^(node:)?(net|tls|dgram|dns|http|https|http2)(\/|$)/;

/**
 * Every commit pays for what the hook bundle holds, and must never load an addon or open a socket.
 * @param {Pick<import("esbuild").Metafile["outputs"][string], "inputs" | "imports">} output
 * @returns {string[]} the files and modules that have no place in it
 */
export function forbiddenInHook({ inputs, imports }) {
  const files = Object.entries(inputs)
    .filter(([path, { bytesInOutput }]) => bytesInOutput > 0 && !ALLOWED_FILE.test(path))
    .map(([path]) => path);
  const modules = imports
    .map(({ path }) => path)
    .filter((name) => !isBuiltin(name) || NETWORK_MODULE.test(name));
  return [...new Set([...files, ...modules])];
}
