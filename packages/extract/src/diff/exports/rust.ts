import { type ExportRules, type Exports, listedNames, parametersAt } from "./names.ts";

const ITEM =
  /^impl\b([^{;]{0,400})|^\}|^( {4}|\t)?pub (?:(?:const|async|unsafe|extern(?: "\w+")?) )*(fn|struct|enum|union|trait|type|const|static(?: mut)?|mod) (\w+)|^pub use ([^;]*)/gm;

/** Items that are plainly `pub`: not `pub(crate)`. A method goes by `Type::name`. */
export const rustExports: ExportRules = {
  hint: /\b(?:pub|impl)\b|,\r?$/m,
  find(code) {
    const found: Exports = new Map();
    let owner: string | undefined;
    for (const { 0: all, 1: impl, 2: indent, 3: kind, 4: name, 5: used, index } of code.matchAll(ITEM)) {
      if (used) {
        for (const one of listedNames(used.replace(/::|[{}]/g, " "))) if (one !== "self") found.set(one, "");
      } else if (!name) owner = impl && implementedType(impl);
      else if (!indent || owner) {
        found.set(
          indent ? `${owner}::${name}` : name,
          kind === "fn" ? parametersAt(code, index + all.length) : "",
        );
      }
    }
    return found;
  },
};

function implementedType(header: string): string | undefined {
  let bare = header.replaceAll("->", "");
  while (/<[^<>]*>/.test(bare)) bare = bare.replace(/<[^<>]*>/g, "");
  return /^\s*(?:dyn )?(?:\w+::)*(\w+)/.exec(bare)?.[1];
}
