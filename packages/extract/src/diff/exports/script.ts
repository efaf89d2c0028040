import { type ExportRules, type Exports, listedNames, parametersAt } from "./names.ts";

const DECLARED =
  /^export (?:default )?(?:declare )?(?:abstract |async )?(?:function ?\*? ?|(?:const enum|class|const|let|var|enum|interface|type|namespace|\* as) )(?!extends )([\w$]+)( = (?:async )?(?=[(<]))?/gm;
const LISTED = /^(?:export (?:type |const )?|module\.exports ?= ?)\{([^{}]*)\}/gm;
const STARRED = /^export (?:type )?\* from ['"]([\w@./-]+)['"]/gm;
const ASSIGNED = /^(?:module\.)?exports\.(?!__)([\w$]+) ?=/gm;

export const scriptExports: ExportRules = {
  hint: /\bexports?\b|,\r?$|^[ \t]*(?:type )?[\w$]+(?: as \w+)?\r?$/m,
  find(code) {
    const found: Exports = new Map();
    for (const { 0: all, 1: name = "", 2: assigned, index } of code.matchAll(DECLARED)) {
      const parameters = parametersAt(code, index + all.length, Boolean(assigned));
      found.set(name, (found.get(name) ?? "") + parameters);
    }
    const names = [
      ...[...code.matchAll(LISTED)].flatMap(([all, list = ""]) =>
        listedNames(all.startsWith("module") ? keysOf(list) : list),
      ),
      ...[...code.matchAll(STARRED)].map(([, from = ""]) => `* from ${from.replace(/\.[cm]?[jt]s$/, "")}`),
      ...[...code.matchAll(ASSIGNED)].map(([, name = ""]) => name),
    ];
    for (const name of names) if (!found.has(name) && name !== "default") found.set(name, "");
    return found;
  },
};

/** An object's keys. Its values are not names, and may hold commas. */
function keysOf(object: string): string {
  return object.replace(/"[^"\n]*"?|'[^'\n]*'?|`[^`]*`?|\([^)]*\)?|\[[^\]]*\]?/g, "").replace(/:[^,]*/g, "");
}
