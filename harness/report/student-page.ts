import type { StudentView } from '../model/student-view.js';

/** Renders a student's report as one HTML file. The Markdown and highlighting libraries load at the first call. */
export async function studentPage(view: StudentView): Promise<string> {
  const { studentHtml } = await import('./html/student-html.js');
  return studentHtml(view);
}
