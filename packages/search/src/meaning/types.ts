/** How close an entry is: the cosine of the closest of its texts. `entry` is its row in the index. */
export interface Similar {
  entry: number;
  similarity: number;
}

/** A query held against the history by meaning. It is good for one read of the index. */
export interface Meaning {
  /** The model's name. */
  model: string;
  /** The mean and the standard deviation of the query's similarity over the history. It reads a sample of the vectors. */
  scale(): { mean: number; spread: number };
  /** The closest entries, closest first. Squashed entries are among them. */
  nearest(count: number, among?: Iterable<number>): Similar[];
  /** By row. An entry that has no vector yet is left out: it is unknown, not far. */
  similarityOf(entries: Iterable<number>): Map<number, number>;
}

/** Entries held against each other by their stored vectors, without the model. */
export interface Neighbours {
  model: string;
  /** The closest other entries, closest first. None for an entry that has no vector yet. */
  nearestTo(entry: number, count: number): Similar[];
}

/** Whether a search went by meaning too. Only a query with words that a model can help with has it. */
export interface MeaningUse {
  used: boolean;
  /** A sentence, when it is turned on and could not be used. Without it, it is off. */
  why?: string;
  /** How many entries have no vector yet. They are found by their words. */
  left?: number;
}

export interface MeaningStatus {
  on: boolean;
  /** The model in use. While off, the one that turning it on would take. */
  model: string;
  /** How many bytes turning it on would download. 0 when the model is on this machine. */
  download: number;
  /** Entries in the index, and how many of them have their vectors. */
  entries: number;
  embedded: number;
  /** Whether some process is embedding now. */
  working: boolean;
  /** A sentence, when it is on and cannot be used. */
  problem?: string;
  /** What takes room on disk. */
  disk: { what: "vectors" | "models"; path: string; bytes: number }[];
}

export interface MeaningProgress {
  /** A download counts bytes, and embedding entries. */
  phase: "download" | "prepare" | "index" | "embed";
  /** What to show. */
  step: string;
  done: number;
  total?: number;
}

export interface MeaningOptions {
  /** A known model's name, or a folder. By default the one in use, or else the default model. */
  model?: string | undefined;
  onProgress?: ((progress: MeaningProgress) => void) | undefined;
  /** Stops it, and keeps what was done. */
  signal?: AbortSignal | undefined;
  /** For a server: returns once the model is ready, and leaves the history to a background process. */
  background?: boolean | undefined;
}
