// Sorts and searches the class page's table. While it is `brief`, class.css lays out only its first rows.
const BRIEF_ROWS = 200;

const table = document.getElementById('students') as HTMLTableElement;
const search = document.getElementById('search') as HTMLInputElement;
const showAll = document.getElementById('show-all') as HTMLButtonElement;
const status = document.getElementById('shown') as HTMLElement;
const body = table.tBodies[0] as HTMLTableSectionElement;
const headings = [...table.querySelectorAll<HTMLTableCellElement>('thead th')];
const collator = new Intl.Collator('en', { numeric: true });

/** Removes case and accents, so that "jose" finds José. */
const bare = (text: string): string => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();

const students = [...body.rows].map((row) => ({
  row,
  words: bare([...row.querySelectorAll('th, .text')].map((cell) => cell.textContent).join(' ')),
}));
let ordered = students;

function matching(): HTMLTableRowElement[] {
  const terms = bare(search.value).split(/\s+/);
  return ordered.filter(({ words }) => terms.every((term) => words.includes(term))).map(({ row }) => row);
}

function updateStatus(): void {
  const found = body.rows.length;
  const shown = table.classList.contains('brief') ? Math.min(found, BRIEF_ROWS) : found;
  const among = found === students.length ? `${found}` : `${found} found among ${students.length}`;
  status.textContent = `Showing ${shown} of ${among}`;
  showAll.hidden = shown === found;
}

function redraw(): void {
  body.replaceChildren();
  const rows = document.createDocumentFragment();
  for (const row of matching()) rows.append(row);
  body.append(rows);
  updateStatus();
}

/** A mark that is still open sorts below 0. */
function compareMarks(a: string, b: string): number {
  const valueOf = (text: string): number => (Number.isNaN(Number(text)) ? -1 : Number(text));
  return valueOf(a) - valueOf(b);
}

function sortBy(heading: HTMLTableCellElement): void {
  const direction = heading.ariaSort === 'ascending' ? -1 : 1;
  const compare = heading.classList.contains('mark') ? compareMarks : collator.compare;
  for (const other of headings) other.removeAttribute('aria-sort');
  heading.ariaSort = direction === 1 ? 'ascending' : 'descending';
  ordered = students
    .map((student) => ({ student, text: student.row.cells[heading.cellIndex]?.textContent ?? '' }))
    .sort((a, b) => direction * compare(a.text, b.text))
    .map(({ student }) => student);
  redraw();
}

for (const heading of headings) heading.addEventListener('click', () => sortBy(heading));
search.addEventListener('input', redraw);
showAll.addEventListener('click', () => {
  table.classList.remove('brief');
  updateStatus();
});
updateStatus();
