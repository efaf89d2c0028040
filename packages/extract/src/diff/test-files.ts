import { isNamedAsTest, isSample } from "./classify-file.ts";
import { MAX_FILES } from "./diff-decision.ts";
import type { AnalysedFile, Extractor } from "./extractor.ts";
import { changedText } from "./lines.ts";

const NOT_CODE =
  /\.(?:json[c5]?|ya?ml|toml|ini|cfg|html?|xml|mdx?|s?css|less|txt|gitignore)$|^(?:Makefile|meson\.build|__init__\.py)$/;

/** Rust keeps unit tests in the file that they test. */
const RUST_TEST = /^[ \t]*#\[(?:\w+::)?test\b/m;

function holdsTests(file: AnalysedFile): boolean {
  if (file.language === "rust" && RUST_TEST.test(changedText(file, "added"))) return true;
  if (!file.isTest || !file.language || NOT_CODE.test(file.name)) return false;
  return isNamedAsTest(file) || !isSample(file);
}

/** Test files that were written or changed. A hook runs nothing, so it knows no command and no result. */
export const testFiles: Extractor = {
  reads: (file) => file.language === "rust",
  extract({ files }) {
    const paths = files
      .filter((file) => file.newOid && file.newOid !== file.oldOid && holdsTests(file))
      .map((file) => file.path);
    return {
      tests: paths.length > 0 ? [{ command: "", result: "not run", files: paths.slice(0, MAX_FILES) }] : [],
    };
  },
};
