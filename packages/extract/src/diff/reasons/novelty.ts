const WORD = /[a-z0-9\u00c0-\u1fff]+|[\u3040-\ud7af]/g;

/** Runs of three words. They survive a move, a new indent, a rewrap, and most of them a corrected typo. */
function* phrases(text: string): Generator<string> {
  let first = "";
  let second = "";
  for (const [word] of text.toLowerCase().matchAll(WORD)) {
    if (first) yield `${first} ${second} ${word}`;
    first = second;
    second = word;
  }
}

/** Returns a test for any of `sentences`: whether at least half of it is in none of the `earlier` texts. */
export function noveltyTest(sentences: string[], earlier: string[]): (sentence: string) => boolean {
  const unseen = new Set(sentences.flatMap((sentence) => [...phrases(sentence)]));
  for (const text of earlier) {
    for (const phrase of phrases(text)) unseen.delete(phrase);
  }
  return (sentence) => {
    const all = [...phrases(sentence)];
    return all.length > 0 && all.filter((phrase) => unseen.has(phrase)).length * 2 > all.length;
  };
}
