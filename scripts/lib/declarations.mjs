// TypeScript 7 has no compiler API to bundle declarations with, so this works on the text that tsc
// emits, where every import and re-export is one plain line.
import { posix } from "node:path";

const NAMED = /^(import|export) (type )?\{([^}]*)\} from "([^"]+)";$/gm;
const STAR = /^export (?:type )?\* from "([^"]+)";$/gm;
const SPECIFIER = /\b(from |import\()"([^"]+)"/g;

/** @param {string} list what stands between the braces of an import or export */
function bindings(list) {
  return list
    .split(",")
    .map((item) => /^(type )?(\S+)(?: as (\S+))?$/.exec(item.trim()))
    .flatMap((match) =>
      match ? [{ type: match[1] ?? "", name: match[2] ?? "", alias: match[3] ?? match[2] }] : [],
    );
}

/**
 * Keeps the declaration files that `entry` needs, and makes their imports relative. An import of an
 * index file is pointed at the file that declares the name, so that the rest of that package (and
 * its dependencies' types, which a consumer does not have) stays out.
 * @param {Map<string, string>} files declarations, by the path of their source
 * @param {string} entry
 * @param {Map<string, string>} packages the source file of each internal import name
 * @returns {{ kept: Map<string, string>, external: Set<string> }}
 */
export function linkDeclarations(files, entry, packages) {
  /** @type {(file: string, specifier: string) => string | undefined} */
  const resolve = (file, specifier) =>
    specifier.startsWith(".")
      ? posix.join(file, "..", specifier.replace(/\.js$/, ".ts"))
      : packages.get(specifier);
  /** @type {(file: string, target: string) => string} */
  const pathFrom = (file, target) =>
    `./${posix.relative(posix.dirname(file), target)}`.replace("./../", "../");

  /** @type {(file: string, name: string) => { file: string, name: string } | undefined} */
  const origin = (file, name) => {
    const text = files.get(file) ?? "";
    for (const [, keyword, , list = "", specifier = ""] of text.matchAll(NAMED)) {
      const binding = keyword === "export" && bindings(list).find(({ alias }) => alias === name);
      const target = resolve(file, specifier);
      if (binding && target) return origin(target, binding.name) ?? { file: target, name: binding.name };
    }
    if (new RegExp(`^export (\\w+ )+${name}\\b`, "m").test(text)) return { file, name };
    return [...text.matchAll(STAR)]
      .map(([, star = ""]) => origin(resolve(file, star) ?? "", name))
      .find(Boolean);
  };

  /** @type {(file: string) => string} */
  const withDirectImports = (file) =>
    (files.get(file) ?? "").replace(NAMED, (line, keyword, typeOnly, list, specifier) => {
      const target = resolve(file, specifier);
      if (!target) return line;
      const lines = bindings(list).map(({ type, name, alias }) => {
        const found = origin(target, name) ?? { file: target, name };
        const binding = found.name === alias ? alias : `${found.name} as ${alias}`;
        return `${keyword} ${typeOnly ?? type}{ ${binding} } from "${pathFrom(file, found.file)}";`;
      });
      return lines.join("\n");
    });

  const kept = new Map();
  const external = new Set();
  const needed = new Set([entry]);
  for (const file of needed) {
    if (!files.has(file)) throw new Error(`tsc wrote no declarations for ${file}.`);
    const linked = withDirectImports(file).replace(SPECIFIER, (text, keyword, specifier) => {
      const target = resolve(file, specifier);
      if (!target) {
        external.add(specifier);
        return text;
      }
      needed.add(target);
      return `${keyword}"${pathFrom(file, target).replace(/\.ts$/, ".js")}"`;
    });
    kept.set(file, linked);
  }
  return { kept, external };
}
