import { type ExportRules, type Exports, parametersAt } from "./names.ts";

const DECLARED = /^(?:(?:async )?(def)|class) ([A-Za-z]\w*)/gm;
const ALL = /^__all__(?:: [\w[\], .]{1,40}?)? ?\+?= ?[[(]([^\])]*)/gm;

/** A module's public functions and classes, and whatever else `__all__` names. */
export const pythonExports: ExportRules = {
  hint: /^(?:async def|def|class|__all__)\b|[,"']\r?$/m,
  find(code) {
    const found: Exports = new Map();
    for (const [, list = ""] of code.matchAll(ALL)) {
      for (const [, name = ""] of list.matchAll(/["'](\w+)["']/g)) found.set(name, "");
    }
    for (const { 0: all, 1: isFunction, 2: name = "", index } of code.matchAll(DECLARED)) {
      found.set(name, isFunction ? parametersAt(code, index + all.length) : "");
    }
    return found;
  },
};
