/** The NUL-separated records of a git command's output, a batch for each chunk. */
export async function* nulRecords(chunks: AsyncIterable<Buffer>): AsyncGenerator<string[]> {
  const held: Buffer[] = [];
  for await (const chunk of chunks) {
    const records: string[] = [];
    let start = 0;
    for (let end = chunk.indexOf(0); end >= 0; end = chunk.indexOf(0, start)) {
      if (held.length === 0) records.push(chunk.toString("utf8", start, end));
      else records.push(Buffer.concat([...held.splice(0), chunk.subarray(start, end)]).toString());
      start = end + 1;
    }
    if (start < chunk.length) held.push(chunk.subarray(start));
    yield records;
  }
  if (held.length > 0) yield [Buffer.concat(held).toString()];
}
