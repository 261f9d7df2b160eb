import { crc32, deflateRawSync } from 'node:zlib';

/** An entry that a well-behaved zip library would refuse to write. */
export interface OddEntry {
  content: string | Buffer;
  link?: true;
  encrypted?: true;
  /** The number of the kind of compression that the entry claims. */
  method?: number;
  statedSize?: number;
  wrongChecksum?: true;
  nameBytes?: Buffer;
}

export type ZipTree = Record<string, string | Buffer | OddEntry>;

function littleEndian(...fields: [bytes: number, value: number][]) {
  return Buffer.concat(
    fields.map(([bytes, value]) => {
      const field = Buffer.alloc(bytes);
      field.writeUIntLE(value, 0, bytes);
      return field;
    }),
  );
}

/** Names are UTF-8 without the flag that says so, as macOS writes them. */
export function zip(tree: ZipTree): Buffer {
  const bodies: Buffer[] = [];
  const listing: Buffer[] = [];
  let offset = 0;
  for (const [path, given] of Object.entries(tree)) {
    const entry: OddEntry = typeof given === 'string' || Buffer.isBuffer(given) ? { content: given } : given;
    const [name, bytes] = [entry.nameBytes ?? Buffer.from(path), Buffer.from(entry.content)];
    const packed = deflateRawSync(bytes, { level: 1 });
    const checksum = entry.wrongChecksum ? 1 : crc32(bytes);
    const shared = Buffer.concat([
      littleEndian([2, 20], [2, entry.encrypted ? 1 : 0], [2, entry.method ?? 8], [4, 0x210000]),
      littleEndian([4, checksum], [4, packed.length]),
      littleEndian([4, entry.statedSize ?? bytes.length], [2, name.length], [2, 0]),
    ]);
    const mode = (entry.link ? 0o120777 : 0o100644) * 0x10000;
    const place = littleEndian([6, 0], [4, mode], [4, offset]);
    listing.push(Buffer.concat([littleEndian([4, 0x02014b50], [2, 0x314]), shared, place, name]));
    bodies.push(Buffer.concat([littleEndian([4, 0x04034b50]), shared, name, packed]));
    offset += bodies.at(-1)!.length;
  }
  const list = Buffer.concat(listing);
  const count = listing.length;
  const end = littleEndian([4, 0x06054b50], [4, 0], [2, count], [2, count], [4, list.length], [4, offset], [2, 0]);
  return Buffer.concat([...bodies, list, end]);
}
