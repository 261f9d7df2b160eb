import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readDecimal, readTable } from '../../harness/files/table.js';
import { readWrittenTime, zonedTime } from '../../harness/files/written-time.js';

const table = (content: string | Buffer) => readTable(Buffer.from(content), 'a.csv', (cells) => cells.includes('id'));
const CLEAN = 'id,name\n007,"Cruz, José"\n8,\n';

it.each<[string, string | Buffer]>([
  ['a BOM and CRLF', `\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`],
  ['UTF-16 and tabs', Buffer.from('\uFEFFid\tname\n007\tCruz, José\n8', 'utf16le')],
  ['Windows-1252 and semicolons', Buffer.from('id;name\n007;Cruz, José\n8;', 'latin1')],
  ["Excel's hint and text cells", 'sep=;\nid;name\n"=""007""";Cruz, José\n8;'],
  [
    'a title, empty rows and a repeated header',
    'Class of "2025", group 1\n\nid,name\n007,"Cruz, José"\n,\nid,name\n8,,,',
  ],
  ['blanks round cells', 'id , name\n 007, "Cruz, José" \n8, '],
])('reads a table with %s', (_, content) => {
  expect(table(content).rows.map(({ cells }) => cells)).toEqual([
    ['007', 'Cruz, José'],
    ['8', ''],
  ]);
});

it.each([
  ['"Good" but slow', '"Good" but slow'],
  ['5" disk', '5" disk'],
  ['"""Good"",""Fine""\nand so on"', '"Good","Fine"\nand so on'],
  ['"Good,\nbut slow, and long"', 'Good,\nbut slow, and long'],
  ['"Try\nsum([1,2,3])"', 'Try\nsum([1,2,3])'],
  ['"Try\n 1,2,3"', 'Try\n 1,2,3'],
])('takes the quotation marks of %j for closed', (saved, cell) => {
  expect(table(`id,note\n1,${saved}\n2,"x"\n`).rows.map(({ cells }) => cells[1])).toEqual([cell, 'x']);
});

it('refuses any sheet from which one closing quotation mark is missing, at its line', () => {
  const note = fc.record({ text: fc.constantFrom('Good', 'Good, but slow', 'a;b', ''), isQuoted: fc.boolean() });
  const property = fc.property(
    fc.array(note, { minLength: 1 }),
    fc.nat(),
    fc.constantFrom(',', ';', '\t'),
    (notes, pick, delimiter) => {
      const open = pick % notes.length;
      const cells = notes.map(({ text, isQuoted }, at) =>
        at === open ? `"${text}` : isQuoted || text.includes(delimiter) ? `"${text}"` : text,
      );
      const lines = [['id', 'mark', 'note'], ...cells.map((cell, at) => [`s${at}`, '1', cell])];
      expect(() => table(lines.map((line) => line.join(delimiter)).join('\n'))).toThrow(
        `a.csv:${open + 2}  A quotation mark opens`,
      );
    },
  );
  fc.assert(property, { seed: 3, numRuns: 500 });
});

it('knows the line on which each row starts', () => {
  expect(table('title\n\nid,note\n1,"two\nlines"\n\n2,x').rows.map(({ line }) => line)).toEqual([4, 7]);
});

it.each([
  ['', /a\.csv {2}This file is empty/],
  ['a,b\n1,2', /No header row/],
  ['id,mark\n1,2\n2,7,5', /a\.csv:3 .*more cells/],
  ['id,name\n1,a\n2,"b\n3,c', /a\.csv:3 .*never closes/],
  ['id,mark,note\n1,1,"Good\n2,0,Copied\n3,1,"Fine"\n', /a\.csv:2 .*never closes/],
  ['id;note\r\n1;"two\r\nlines"\r\n2;"Good\r\n3;"Slow\r\n', /a\.csv:4 .*never closes/],
  ['id,question,mark,note\n1,"sum,1,"Fine"\n', /a\.csv:2 .*never closes/],
  ['id,mark,note\n1,1,"Good\n2,0,Copied, sadly\n\n3,1,Fine"\n', /a\.csv:2 .*takes in the rows below/],
  ['id,note,more\n1,"two\nlines","Good\n2,x,"Fine"\n', /a\.csv:3 .*never closes/],
  ['Lab,"week 1\nid,name\n1,"Ann"\n', /a\.csv:1 .*never closes/],
  ['id,"name\n1,Ann\n', /a\.csv:1 .*never closes/],
  ['PK\x03\x04xl/workbook.xml', /an Excel workbook.*Save it as CSV/],
])('refuses %j with the cause', (content, message) => {
  expect(() => table(content)).toThrow(message);
});

it('reads decimal points and commas, and nothing doubtful', () => {
  const clear = ['7,5', ' 7.5 ', '0,125', '-2', '1.000,50', '1,000.50', '1 000,5'];
  expect(clear.map(readDecimal)).toEqual([7.5, 7.5, 0.125, -2, 1000.5, 1000.5, 1000.5]);
  for (const text of ['', '1,234', '1.2.3', '0x10', 'Infinity', '7/10']) expect(readDecimal(text)).toBeUndefined();
});

it.each([
  ['2025-03-14T17:05:00Z', '2025-03-14T17:05:00Z'],
  ['2025-03-14T17-05-09-250Z', '2025-03-14T17:05:09.250Z'],
  ['2025-03-14T17-05-00+05-30', '2025-03-14T17:05:00+05:30'],
  ['20250314T170500Z', '2025-03-14T17:05:00Z'],
  ['2025-03-14 17:05:00 -0700', '2025-03-14T17:05:00-07:00'],
  ['2025-03-14T17:05-07:00', '2025-03-14T17:05:00-07:00'],
  ['Friday, 14 March 2025, 5:05 PM', '2025-03-14T17:05:00+01:00'],
  ['Mar 14, 2025 1205 AM', '2025-03-14T00:05:00+01:00'],
  ['4.3.2025 9:05', '2025-03-04T09:05:00+01:00'],
  ['3/14/2025 17:05', '2025-03-14T17:05:00+01:00'],
  ['03/04/2025 17:05', undefined],
  ['2025-02-30T10:00Z', undefined],
  ['2025-03-14', undefined],
])('reads the time %s', (text, iso) => {
  expect(zonedTime(readWrittenTime(text), { due: '2025-03-20T12:00:00+01:00' })).toBe(iso);
});
