export type Decoded = { kind: 'text'; text: string } | { kind: 'binary'; what: string };

/** How files that are no source text begin, as Latin-1. */
const SIGNATURES: [start: string, what: string][] = [
  ['%PDF-', 'a PDF'],
  ['\xD0\xCF\x11\xE0', 'a Word or Excel document'],
  ['{\\rtf', 'a rich text (RTF) document'],
  ['\x89PNG', 'a PNG image'],
  ['\xFF\xD8\xFF', 'a JPEG image'],
  ['GIF87a', 'a GIF image'],
  ['GIF89a', 'a GIF image'],
  ['\x1F\x8B', 'a gzip archive'],
  ['7z\xBC\xAF', 'a 7z archive'],
  ['Rar!\x1A', 'a RAR archive'],
  ['\x7FELF', 'a compiled program'],
  ['\x00\x05\x16\x07', 'a macOS metadata file'],
  ['L\x00\x00\x00\x01\x14\x02', 'a Windows shortcut'],
];

/** Office documents are zips, told apart by the names of their parts. */
const ZIP_PARTS: [part: string, what: string][] = [
  ['word/document.xml', 'a Word document'],
  ['xl/workbook.', 'an Excel workbook'],
  ['ppt/presentation.xml', 'a PowerPoint presentation'],
  ['application/vnd.oasis.opendocument', 'an OpenDocument file'],
];

/** Windows-1252 from 0x80 to 0x9F, where it differs from Latin-1. Some Node versions decode it as Latin-1. */
const WINDOWS_1252 = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8DŽ\x8F\x90‘’“”•–—˜™š›œ\x9DžŸ';

const SAMPLE_LENGTH = 4096;

/** Text as any editor or shell saves it, with LF line ends and no BOM; or else what kind of file this is. */
export function decodeText(bytes: Uint8Array): Decoded {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const what = knownFormat(buffer);
  if (what) return { kind: 'binary', what };
  const text = decode(buffer);
  if (looksBinary(text)) return { kind: 'binary', what: 'a binary file' };
  return { kind: 'text', text: text.replace(/^\uFEFF+/, '').replace(/\r\n?/g, '\n') };
}

function knownFormat(buffer: Buffer): string | undefined {
  const head = buffer.toString('latin1', 0, 8);
  if (head.startsWith('PK\x03\x04') || head.startsWith('PK\x05\x06')) {
    return ZIP_PARTS.find(([part]) => buffer.includes(part))?.[1] ?? 'a zip archive';
  }
  return SIGNATURES.find(([start]) => head.startsWith(start))?.[1];
}

function decode(buffer: Buffer): string {
  const order = utf16Order(buffer);
  if (order) {
    const units = Buffer.from(buffer.subarray(0, buffer.length - (buffer.length % 2)));
    return (order === 'big' ? units.swap16() : units).toString('utf16le');
  }
  const text = buffer.toString('utf8');
  return !text.includes('\uFFFD') || isMostlyUtf8(buffer, text) ? text : decodeWindows1252(buffer);
}

/** Without a BOM, UTF-16 shows in the zero half of each ASCII character. */
function utf16Order(buffer: Buffer): 'little' | 'big' | undefined {
  if (buffer[0] === 0xff && buffer[1] === 0xfe) return 'little';
  if (buffer[0] === 0xfe && buffer[1] === 0xff) return 'big';
  const sample = buffer.subarray(0, SAMPLE_LENGTH);
  const zerosAt = (half: number): number => sample.filter((byte, index) => byte === 0 && index % 2 === half).length;
  const [even, odd] = [zerosAt(0), zerosAt(1)];
  if (Math.abs(even - odd) * 8 <= sample.length) return undefined;
  return odd > even ? 'little' : 'big';
}

/** One damaged byte must not turn every other accented letter of a UTF-8 file into two. */
function isMostlyUtf8(buffer: Buffer, text: string): boolean {
  if (buffer.includes('\uFFFD')) return true;
  const damaged = text.length - text.replaceAll('\uFFFD', '').length;
  const beyondAscii = text.length - text.replace(/[\u0080-\uFFFF]/g, '').length;
  return damaged * 2 <= beyondAscii;
}

function decodeWindows1252(buffer: Buffer): string {
  return buffer.toString('latin1').replace(/[\x80-\x9F]/g, (char) => WINDOWS_1252.charAt(char.charCodeAt(0) - 0x80));
}

/** Source text may hold a stray control character, but not one in twenty. */
function looksBinary(text: string): boolean {
  const sample = text.slice(0, SAMPLE_LENGTH);
  const controls = [...sample].filter((char) => char < ' ' && !'\t\n\v\f\r\x1B'.includes(char)).length;
  return controls > 1 && controls * 20 > sample.length;
}
