import * as z from "zod/mini";
import type { ModelWriter, Place } from "../model-file.ts";
import { bucketOf, type Piece, type StoredTokenizer } from "../vocabulary.ts";
import { readJson, type SourceFile, unsupported } from "./source.ts";

const PIECES_A_BUCKET = 32;

const TokenizerJson = z.object({
  added_tokens: z.array(z.object({ id: z.int(), content: z.string(), special: z.optional(z.boolean()) })),
  normalizer: z.unknown(),
  pre_tokenizer: z.unknown(),
  model: z.object({
    type: z.optional(z.string()),
    // Checking each of 250,000 pieces would copy them all. The trial run finds a vocabulary that does not work.
    vocab: z.custom<[string, number][] | Record<string, number>>((value) => value instanceof Object),
    unk_id: z.nullish(z.int()),
    unk_token: z.nullish(z.string()),
    continuing_subword_prefix: z.nullish(z.string()),
    max_input_chars_per_word: z.optional(z.int()),
  }),
});

export function writeTokenizer(out: ModelWriter, file: SourceFile): Place {
  const { added_tokens, normalizer, pre_tokenizer, model } = readJson(file, TokenizerJson);
  const { vocab, max_input_chars_per_word } = model;
  // Older files do not name the type.
  const type = model.type ?? (Array.isArray(vocab) ? "Unigram" : "WordPiece");
  if (type !== "Unigram" && type !== "WordPiece")
    throw unsupported(`its tokenizer is ${type}, not WordPiece or Unigram`);
  const pieces: Piece[] = Array.isArray(vocab)
    ? vocab.map(([text, score], id) => [text, id, score])
    : Object.entries(vocab).map(([text, id]) => [text, id, 0]);

  const special = new Map(
    added_tokens.filter((token) => token.special).map(({ content, id }) => [content, id]),
  );
  const [open, close] = [
    special.get("<s>") ?? special.get("[CLS]"),
    special.get("</s>") ?? special.get("[SEP]"),
  ];
  const unknown = pieces.find(([text, id]) => text === model.unk_token || id === model.unk_id);
  if (open === undefined || close === undefined || !unknown) {
    throw unsupported("its tokenizer has no token for the start, the end or an unknown word");
  }
  const buckets = Array.from({ length: Math.ceil(pieces.length / PIECES_A_BUCKET) }, (): Piece[] => []);
  for (const piece of pieces)
    if (!special.has(piece[0])) buckets[bucketOf(piece[0], buckets.length)]?.push(piece);

  const stored: StoredTokenizer = {
    normalizer,
    pre_tokenizer,
    model: {
      type,
      continuing_subword_prefix: model.continuing_subword_prefix ?? undefined,
      max_input_chars_per_word,
    },
    // Unigram rates an unknown character by the worst piece that it is given.
    unknown: [unknown[0], unknown[1], pieces.reduce((worst, [, , score]) => Math.min(worst, score), 0)],
    ends: [open, close],
    longestPiece: pieces.reduce((most, [text]) => Math.max(most, text.length), 0),
    buckets: buckets.map((bucket) => out.addJson(bucket)),
  };
  return out.addJson(stored);
}
