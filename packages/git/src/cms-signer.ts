/** A BER value: its tag, where its content starts, and where it ends. */
interface BerValue {
  tag: number;
  content: number;
  end: number;
}

const SET = 0x31;
const INDEFINITE = 0x80;

/** What names the certificate behind a CMS signature (RFC 5652, 5.3): its issuer and serial number, or its key id. */
export function cmsSignerId(bytes: Buffer): Buffer | undefined {
  const inside = (value: BerValue | undefined): BerValue[] => (value ? readChildren(bytes, value) : []);
  const [signedData] = inside(inside(readBerValue(bytes, 0))[1]);
  const signerInfos = inside(signedData).at(-1);
  const [signer, another] = signerInfos?.tag === SET ? inside(signerInfos) : [];
  const id = another ? undefined : inside(signer)[1];
  return id && bytes.subarray(id.content, id.end);
}

function readBerValue(bytes: Buffer, at: number): BerValue {
  const [tag, length] = [bytes.readUInt8(at), bytes.readUInt8(at + 1)];
  const width = length > INDEFINITE ? length - INDEFINITE : 0;
  const content = at + 2 + width;
  if (length !== INDEFINITE) {
    return { tag, content, end: content + (width > 0 ? bytes.readUIntBE(at + 2, width) : length) };
  }
  // gpgsm gives no lengths, and closes a value with two zeros.
  let end = content;
  while (bytes.readUInt16BE(end) !== 0) end = readBerValue(bytes, end).end;
  return { tag, content, end: end + 2 };
}

function readChildren(bytes: Buffer, { content, end }: BerValue): BerValue[] {
  const children: BerValue[] = [];
  for (let at = content; at < end && bytes.readUInt16BE(at) !== 0; ) {
    const child = readBerValue(bytes, at);
    children.push(child);
    at = child.end;
  }
  return children;
}
