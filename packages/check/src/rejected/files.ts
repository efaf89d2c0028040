import {
  isSample,
  type ManifestFormat,
  manifestFormatFor,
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

const NOT_CODE = " hash toml ini css scss hcl ";

/** Docs, examples, test data, lock files and other people's code are left out. */
export function watchedFiles(changes: readonly FileChange[]): WatchedFile[] {
  return changes.flatMap((change): WatchedFile | [] => {
    const file = toAnalysedFile(change);
    if (!file || isSample(file) || /(?:^|\/)(?:docs?|documentation)\//.test(file.path)) return [];
    const { language, isTest, name } = file;
    const format = manifestFormatFor(file.path);
    if (format) return { change, isTest, kind: "manifest", format };
    if (language === "yaml" || /dockerfile|containerfile/i.test(name)) {
      return language ? { change, isTest, kind: "images", language } : [];
    }
    if (!language || NOT_CODE.includes(` ${language} `) || /\.json[c5]?$/.test(name)) return [];
    return { change, isTest, kind: "code", language };
  });
}
