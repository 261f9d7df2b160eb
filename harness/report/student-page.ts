import type { StudentView } from '../model/student-view.js';

/** A student's report as one HTML file. Its Markdown and highlighting libraries load at the first call. */
export async function studentPage(view: StudentView): Promise<string> {
  const { studentHtml } = await import('./html/student-html.js');
  return studentHtml(view);
}
