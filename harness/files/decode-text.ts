import { isUtf8 } from 'node:buffer';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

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

const SAMPLE_LENGTH = 4096;

/** Text as any editor or shell saves it, with LF line ends and no BOM; or else what kind of file this is. */
export function decodeText(bytes: Uint8Array): Decoded {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const what = knownFormat(buffer);
  if (what) return { kind: 'binary', what };
  const text = decodeBytes(buffer);
  if (looksBinary(text)) return { kind: 'binary', what: 'a binary file' };
  return { kind: 'text', text: text.replace(/\r\n?/g, '\n') };
}

/** The text without its BOM, and with its line ends as they are. A BOM decides the encoding where there is one. */
export function decodeBytes(bytes: Buffer): string {
  return legacyHookDecode(bytes, isUtf8(bytes) ? 'utf-8' : 'windows-1252').replace(/^\uFEFF+/, '');
}

function knownFormat(buffer: Buffer): string | undefined {
  const head = buffer.toString('latin1', 0, 8);
  if (head.startsWith('PK\x03\x04') || head.startsWith('PK\x05\x06')) {
    return ZIP_PARTS.find(([part]) => buffer.includes(part))?.[1] ?? 'a zip archive';
  }
  return SIGNATURES.find(([start]) => head.startsWith(start))?.[1];
}

/** Source text may hold a stray control character, but not one in twenty. */
function looksBinary(text: string): boolean {
  const sample = text.slice(0, SAMPLE_LENGTH);
  const controls = [...sample].filter((char) => char < ' ' && !'\t\n\v\f\r\x1B'.includes(char)).length;
  return controls > 1 && controls * 20 > sample.length;
}
