import { type ExportRules, type Exports, parametersAt } from "./names.ts";

const FUNCTION = /^func (?:\((?:\w+ )?\*?([A-Z]\w*)[^()\n]*\) )?([A-Z]\w*)/gm;
const DECLARED = /^(?:type|var|const) (?:([A-Z]\w*)|\(\r?\n([\s\S]*?)(?:^\)|(?![\s\S])))/gm;

/** Capitalised names. A method goes by `Type.Name`. */
export const goExports: ExportRules = {
  hint: /^(?:func|type|var|const)\b|^\t[A-Z]|,\r?$/m,
  find(code) {
    const found: Exports = new Map();
    if (/^package main\b/m.test(code)) return found;
    for (const { 0: all, 1: owner, 2: name = "", index } of code.matchAll(FUNCTION)) {
      found.set(owner ? `${owner}.${name}` : name, parametersAt(code, index + all.length));
    }
    for (const [, single, group = ""] of code.matchAll(DECLARED)) {
      for (const name of single ? [single] : (group.match(/^\t[A-Z]\w*/gm) ?? [])) found.set(name.trim(), "");
    }
    return found;
  },
};
