// A tokenizer with 250,000 pieces takes seconds to build. Only pieces that occur in a text can matter to it, so they
// are stored in buckets, and each text gets a tokenizer of its own.
import type { Place } from "./model-file.ts";

export const MAX_TOKENS = 128;

export type Piece = [text: string, id: number, score: number];

export interface StoredTokenizer {
  /** As in tokenizer.json. */
  normalizer: unknown;
  pre_tokenizer: unknown;
  model: {
    type: "Unigram" | "WordPiece";
    continuing_subword_prefix?: string;
    max_input_chars_per_word?: number;
  };
  unknown: Piece;
  /** The ids that go before and after a text. */
  ends: [number, number];
  longestPiece: number;
  buckets: Place[];
}

/** By its start, so that the pieces that begin at one place in a text share a few buckets. */
export function bucketOf(piece: string, count: number): number {
  let hash = 0;
  for (let at = 0; at < Math.min(piece.length, 4); at++) hash = (hash * 131 + piece.charCodeAt(at)) % count;
  return hash;
}
