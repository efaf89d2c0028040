let script: string | undefined;

/** Lets a long history be read on a second core. `folder` holds the CLI's bundles. */
export function allowReaderThread(folder: string): void {
  script = `${folder}/commit-reader.cjs`;
}

export const readerThreadScript = (): string | undefined => script;
