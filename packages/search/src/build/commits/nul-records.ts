/** The NUL-separated records of a git command's output, a batch for each chunk. */
export async function* nulRecords(chunks: AsyncIterable<Buffer>): AsyncGenerator<string[]> {
  let held: Buffer[] = [];
  for await (const chunk of chunks) {
    const records: string[] = [];
    let start = 0;
    for (let end = chunk.indexOf(0); end >= 0; end = chunk.indexOf(0, start)) {
      const part = chunk.subarray(start, end);
      records.push((held.length > 0 ? Buffer.concat([...held, part]) : part).toString());
      held = [];
      start = end + 1;
    }
    if (start < chunk.length) held.push(chunk.subarray(start));
    yield records;
  }
  if (held.length > 0) yield [Buffer.concat(held).toString()];
}
