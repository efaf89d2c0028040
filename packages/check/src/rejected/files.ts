import {
  cued,
  isSample,
  type ManifestFormat,
  manifestFormatFor,
  mentions,
  type SourceLanguage,
  toAnalysedFile,
} from "@whytrail/extract";
import type { FileChange } from "@whytrail/git";

/** A changed file through which an option could come in. */
export type WatchedFile = { change: FileChange; isTest: boolean } & (
  | { kind: "manifest"; format: ManifestFormat }
  | { kind: "images"; language: SourceLanguage }
  | { kind: "code"; language: SourceLanguage }
);

const DOCS = cued("doc", /(?:^|\/)(?:docs?|documentation)\//);
const NOT_CODE = " hash toml ini css scss hcl ";

const isJson = (name: string): boolean => [".json", ".jsonc", ".json5"].some((end) => name.endsWith(end));

/** Docs, examples, test data, lock files and other people's code are left out. */
export function watchedFiles(changes: readonly FileChange[]): WatchedFile[] {
  return changes.flatMap((change): WatchedFile | [] => {
    const file = toAnalysedFile(change);
    if (!file || isSample(file) || DOCS.test(file.path)) return [];
    const { language, isTest, name } = file;
    const format = manifestFormatFor(file.path);
    if (format) return { change, isTest, kind: "manifest", format };
    if (language === "yaml" || mentions("dockerfile|containerfile", name)) {
      return language ? { change, isTest, kind: "images", language } : [];
    }
    if (!language || NOT_CODE.includes(` ${language} `) || isJson(name)) return [];
    return { change, isTest, kind: "code", language };
  });
}
