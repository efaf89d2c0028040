/**
 * The same chunks, fetched up to `maxBytes` before they are asked for, so that git need not wait for a slow reader.
 * Unlike a stream, it gives all the chunks that came before a failure.
 */
export async function* readAhead(source: AsyncGenerator<Buffer>, maxBytes: number): AsyncGenerator<Buffer> {
  const fetched: Promise<IteratorResult<Buffer>>[] = [];
  let heldBytes = 0;
  let mayFetch = true;
  const fetchNext = (): void => {
    if (!mayFetch || heldBytes >= maxBytes) return;
    mayFetch = false;
    const next = source.next();
    fetched.push(next);
    next.then(
      ({ done, value }) => {
        if (done) return;
        heldBytes += value.length;
        mayFetch = true;
        fetchNext();
      },
      // A failure is thrown when its turn comes.
      () => {},
    );
  };
  try {
    for (;;) {
      fetchNext();
      const next = await fetched.shift();
      if (!next || next.done) return;
      heldBytes -= next.value.length;
      yield next.value;
    }
  } finally {
    await source.return(undefined);
  }
}
