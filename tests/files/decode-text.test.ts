import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeText } from '../../harness/files/decode-text.js';

const utf16 = (text: string) => Buffer.from(text, 'utf16le');
const latin1 = (text: string) => Buffer.from(text, 'latin1');

const encodings: Record<string, (text: string) => Uint8Array> = {
  'UTF-8': (text) => Buffer.from(text),
  'UTF-8 with a BOM': (text) => Buffer.from(`\uFEFF${text}`),
  'UTF-16LE with a BOM': (text) => utf16(`\uFEFF${text}`),
  'UTF-16BE with a BOM': (text) => utf16(`\uFEFF${text}`).swap16(),
};

test.each(Object.entries(encodings))('reads %s with any line ends', (_, encode) => {
  const lines = fc.array(fc.string({ unit: 'grapheme', maxLength: 8 }).map((word) => `const text = '${word}';`));
  const property = fc.property(lines, fc.constantFrom('\n', '\r\n', '\r'), (source, lineEnd) => {
    expect(decodeText(encode(source.join(lineEnd)))).toEqual({ kind: 'text', text: source.join('\n') });
  });
  fc.assert(property, { seed: 1 });
});

test('reads Windows-1252, with the signs that Latin-1 lacks', () => {
  expect(decodeText(latin1('\x93caf\xE9\x94 \x80\x96\x9F'))).toEqual({ kind: 'text', text: '“café” €–Ÿ' });
});

test('UTF-16 without a BOM is refused, and not misread', () => {
  expect(decodeText(utf16('const a = 1;'))).toEqual({ kind: 'binary', what: 'a binary file' });
});

test('a stray control character does not make a file binary', () => {
  expect(decodeText(Buffer.from('let a = "\0";')).kind).toBe('text');
});

test('leaves the given bytes as they are', () => {
  const bytes = utf16('\uFEFFab').swap16();
  decodeText(bytes);
  expect([...bytes]).toEqual([0xfe, 0xff, 0, 97, 0, 98]);
});

test.each([
  ['%PDF-1.7\n', 'a PDF'],
  ['PK\x03\x04\x14\x00word/document.xml', 'a Word document'],
  ['PK\x03\x04\x14\x00xl/workbook.xml', 'an Excel workbook'],
  ['PK\x03\x04\x14\x00main.ts', 'a zip archive'],
  ['{\\rtf1\\ansi function', 'a rich text (RTF) document'],
  ['\x89PNG\r\n', 'a PNG image'],
  ['\x01\x02\x03\x04\x00\x00\x05\x06', 'a binary file'],
])('says what %j is', (start, what) => {
  expect(decodeText(latin1(start))).toEqual({ kind: 'binary', what });
});
