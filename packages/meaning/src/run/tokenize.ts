import { Tokenizer } from "@huggingface/tokenizers";
import type { ModelFile, Place } from "../model-file.ts";
import { bucketOf, MAX_TOKENS, type Piece, type StoredTokenizer } from "../vocabulary.ts";

/** More than `MAX_TOKENS` can span. */
const MAX_CHARACTERS = 4096;

/** The library's own declarations do not resolve under Node's rules. */
interface Steps {
  normalizer: ((text: string) => string) | null;
  pre_tokenizer: ((text: string, options: { section_index: number }) => string[]) | null;
  model: (words: string[]) => string[];
}

const NO_STEPS = {
  normalizer: null,
  pre_tokenizer: null,
  post_processor: null,
  decoder: null,
  added_tokens: [],
};
const buildSteps = (settings: object): Steps => new Tokenizer({ ...NO_STEPS, ...settings }, {});

/** Gives the ids of a text's first tokens. What looks like a special token, such as `</s>`, stays text. */
export function loadTokenizer(file: ModelFile, place: Place): (text: string) => number[] {
  const stored = file.readJson<StoredTokenizer>(place);
  const { model, unknown, ends, longestPiece } = stored;
  const { normalizer, pre_tokenizer } = buildSteps({ ...stored, model: { type: "WordPiece", vocab: {} } });
  const buckets: Map<string, Piece>[] = [];

  function find(text: string): Piece | undefined {
    const index = bucketOf(text, stored.buckets.length);
    const bucket = stored.buckets[index];
    if (bucket) buckets[index] ??= new Map(file.readJson<Piece[]>(bucket).map((piece) => [piece[0], piece]));
    return buckets[index]?.get(text);
  }

  function piecesIn(words: string[]): Piece[] {
    const found = new Set([unknown]);
    for (const word of new Set(words)) {
      for (let start = 0; start < word.length; start++) {
        const prefix = (start > 0 && model.continuing_subword_prefix) || "";
        for (let end = Math.min(word.length, start + longestPiece); end > start; end--) {
          found.add(find(prefix + word.slice(start, end)) ?? unknown);
        }
      }
    }
    return [...found];
  }

  return (text) => {
    const start = text.slice(0, MAX_CHARACTERS);
    const normal = normalizer?.(start) ?? start;
    if (!normal) return ends;
    const words = (pre_tokenizer?.(normal, { section_index: 0 }) ?? [normal]).slice(0, MAX_TOKENS);
    const pieces = piecesIn(words);
    const ids = new Map(pieces.map(([piece, id]) => [piece, id]));
    const vocab =
      model.type === "Unigram"
        ? pieces.map(([piece, , score]) => [piece, score])
        : Object.fromEntries(pieces.map(([piece], index) => [piece, index]));
    const steps = buildSteps({ model: { ...model, vocab, unk_id: 0, unk_token: unknown[0] } });
    const tokens = steps.model(words).slice(0, MAX_TOKENS - ends.length);
    return [ends[0], ...tokens.map((token) => ids.get(token) ?? unknown[1]), ends[1]];
  };
}
