import type { Dependency, ManifestFormat } from "./manifest.ts";

export const goMod: ManifestFormat = {
  path: /(?:^|\/)go\.mod$/,
  parse(text) {
    const dependencies: Dependency[] = [];
    let block: string | undefined;
    for (const line of text.split("\n")) {
      const [code = "", comment = ""] = line.split("//");
      const words: string[] = code.match(/[()]|[^\s()"]+/g) ?? [];
      const [directive, name, version] = block ? [block, ...words] : words;
      if (name === "(") block = directive;
      else if (directive === "require" && name && version && !/^\s*indirect\b/.test(comment)) {
        // An indirect requirement is a lock file's line: a tool put it there.
        dependencies.push([name, version]);
      }
      if (words.includes(")")) block = undefined;
    }
    return dependencies;
  },
};
