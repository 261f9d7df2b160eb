// Sorts and searches the class page's table. While it is `brief`, class.css lays out only its first rows.
import { searchText } from '../search-text.js';

const BRIEF_ROWS = 200;

/** What the reader has chosen. It is kept in the browser's history, so that Back and Reload bring it back. */
interface TableView {
  query: string;
  sort?: { column: number; direction: 1 | -1 };
  showsAll: boolean;
  scrollTop: number;
}

const table = document.getElementById('students') as HTMLTableElement;
const search = document.getElementById('search') as HTMLInputElement;
const showAll = document.getElementById('show-all') as HTMLButtonElement;
const status = document.getElementById('shown') as HTMLElement;
const scroller = table.parentElement as HTMLElement;
const body = table.tBodies[0] as HTMLTableSectionElement;
const headings = [...table.querySelectorAll<HTMLTableCellElement>('thead th')];
const collator = new Intl.Collator('en', { numeric: true });
const view = (history.state as TableView | null) ?? { query: '', showsAll: false, scrollTop: 0 };

const students = [...body.rows].map((row) => ({
  row,
  words: [...row.querySelectorAll('th, .text:not(.time)')].map((cell) => searchText(cell.textContent)).join(' '),
}));
let ordered = students;

function updateStatus(): void {
  const found = body.rows.length;
  const shown = view.showsAll ? found : Math.min(found, BRIEF_ROWS);
  const among = found === students.length ? `${found}` : `${found} found among ${students.length}`;
  table.classList.toggle('brief', !view.showsAll);
  status.textContent = `Showing ${shown} of ${among}`;
  showAll.hidden = shown === found;
}

function showMatching(query: string): void {
  const terms = query.split(/\s+/).map(searchText);
  body.replaceChildren();
  const rows = document.createDocumentFragment();
  for (const { row, words } of ordered) if (terms.every((term) => words.includes(term))) rows.append(row);
  body.append(rows);
  updateStatus();
}

/** A mark that is still open sorts below 0. */
function compareMarks(a: string, b: string): number {
  const valueOf = (text: string): number => (Number.isNaN(Number(text)) ? -1 : Number(text));
  return valueOf(a) - valueOf(b);
}

function sortRows({ column, direction }: NonNullable<TableView['sort']>): void {
  const compare = headings[column]?.classList.contains('mark') ? compareMarks : collator.compare;
  const order = direction === 1 ? 'ascending' : 'descending';
  headings.forEach((heading, at) => (heading.ariaSort = at === column ? order : null));
  ordered = students
    .map((student) => ({ student, cell: student.row.cells[column] }))
    .map(({ student, cell }) => ({ student, text: cell?.dataset.order ?? cell?.textContent ?? '' }))
    .sort((a, b) => direction * compare(a.text, b.text))
    .map(({ student }) => student);
}

function remember(): void {
  history.replaceState({ ...view, scrollTop: scroller.scrollTop }, '');
}

function change(choice: Partial<TableView>): void {
  Object.assign(view, choice);
  if (choice.sort) sortRows(choice.sort);
  showMatching(view.query);
  remember();
}

for (const [column, heading] of headings.entries()) {
  heading.addEventListener('click', () =>
    change({ sort: { column, direction: heading.ariaSort === 'ascending' ? -1 : 1 } }),
  );
}
search.addEventListener('input', () => change({ query: search.value }));
showAll.addEventListener('click', () => change({ showsAll: true }));
body.addEventListener('click', remember);
// A browser does not scroll sideways to a focus that is only covered. class.css has the margins that this keeps clear.
table.addEventListener('focusin', () =>
  table.querySelector(':focus-visible')?.scrollIntoView({ block: 'nearest', inline: 'nearest' }),
);
// A link within the page makes a new entry in the history.
addEventListener('hashchange', remember);
// Paper has no search box to show that students are left out, so the whole class is printed.
addEventListener('beforeprint', () => showMatching(''));
addEventListener('afterprint', () => showMatching(view.query));

if (history.state) {
  search.value = view.query;
  if (view.sort) sortRows(view.sort);
  showMatching(view.query);
  scroller.scrollTop = view.scrollTop;
} else updateStatus();
