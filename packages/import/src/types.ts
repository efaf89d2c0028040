export type OnProgress = (progress: { step: string; done: number; total?: number }) => void;

export interface ImportOptions {
  /** From the index: the ids of the entries of each commit that HEAD reaches. */
  linkedEntries(): Promise<Map<string, string[]>>;
  onProgress?: OnProgress | undefined;
}
