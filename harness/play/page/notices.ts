// Runs in the page, and shows what the bridge has to say there: problems, and that a call is taking long.
const PROBLEM_ID = 'seedmark-problem';
const WAITING_ID = 'seedmark-waiting';
const MOST_PROBLEMS = 3;
const LONG_WAIT_MS = 500;

/** A page's policy forbids a style sheet of ours, so the properties are set one by one. */
const WAITING_STYLE = {
  position: 'fixed',
  inset: '0.5rem 0.5rem auto auto',
  zIndex: '1000',
  padding: '0.3rem 0.7rem',
  borderRadius: '1rem',
  background: '#222',
  color: '#fff',
  font: '0.875rem system-ui, sans-serif',
};

/** The newest comes first. */
let problems: string[] = [];

const parent = (): HTMLElement => document.body ?? document.documentElement;
const withoutNumbers = (text: string): string => text.replace(/\d+/g, '');

/** A problem that differs from a shown one only in its numbers is left out, or a clock would repeat it every second. */
export function showProblem(problem: string): void {
  if (problems.some((shown) => withoutNumbers(shown) === withoutNumbers(problem))) return;
  problems = [problem, ...problems].slice(0, MOST_PROBLEMS);
  let box = document.getElementById(PROBLEM_ID);
  if (!box) {
    box = Object.assign(document.createElement('pre'), { id: PROBLEM_ID, role: 'alert' });
    box.style.whiteSpace = 'pre-wrap';
    parent().prepend(box);
  }
  box.textContent = problems.join('\n\n');
  // A page may limit the box's height, and a keyboard must then be able to scroll it.
  box.tabIndex = 0;
  box.scrollTop = 0;
  box.scrollIntoView({ block: 'nearest' });
}

/** Shows `text` while `work` goes on, once that has taken long enough to notice. */
export function showWaiting<Result>(text: string, work: Promise<Result>): Promise<Result> {
  const sign = Object.assign(document.createElement('div'), { id: WAITING_ID, role: 'status', textContent: text });
  Object.assign(sign.style, WAITING_STYLE);
  const timer = setTimeout(() => parent().append(sign), LONG_WAIT_MS);
  return work.finally(() => {
    clearTimeout(timer);
    sign.remove();
  });
}
