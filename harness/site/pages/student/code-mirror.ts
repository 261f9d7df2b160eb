// The settings of CodeMirror: its keys, languages and colours.
import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
  moveCompletionSelection,
  selectedCompletionIndex,
} from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands';
import { css } from '@codemirror/lang-css';
import { html } from '@codemirror/lang-html';
import { javascript } from '@codemirror/lang-javascript';
import { bracketMatching, HighlightStyle, indentOnInput, syntaxHighlighting } from '@codemirror/language';
import { type Diagnostic as Underline, lintKeymap } from '@codemirror/lint';
import type { Extension, Text } from '@codemirror/state';
import { EditorView, highlightActiveLine, highlightSpecialChars, keymap, lineNumbers } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import type { Diagnostic } from '../../../model/results.js';
import { isCodeFile } from '../../../model/submission.js';

/** The classes of the reports' code.css, so code has the same colours in both. */
const colours = HighlightStyle.define([
  { tag: tags.comment, class: 'c' },
  { tag: [tags.keyword, tags.tagName], class: 'k' },
  { tag: [tags.number, tags.bool, tags.null, tags.attributeName], class: 'n' },
  { tag: [tags.string, tags.regexp], class: 's' },
  { tag: [tags.typeName, tags.className], class: 't' },
]);

function languageOf(path: string): Extension {
  if (isCodeFile(path)) return javascript({ typescript: /\.[cm]?tsx?$/.test(path), jsx: path.endsWith('x') });
  if (path.endsWith('.json')) return javascript();
  if (/\.html?$/.test(path)) return html();
  return path.endsWith('.css') ? css() : [];
}

function acceptSelectedOrFirst(view: EditorView): boolean {
  if (selectedCompletionIndex(view.state) === null) moveCompletionSelection(true)(view);
  return acceptCompletion(view);
}

export function extensionsFor(path: string, helpId: string): Extension {
  return [
    // CodeMirror adds a style sheet, which the page's policy allows by the nonce that the page's script has.
    EditorView.cspNonce.of(document.querySelector<HTMLScriptElement>('script[nonce]')?.nonce ?? ''),
    EditorView.contentAttributes.of({
      'aria-label': `Your code in ${path}`,
      'aria-describedby': helpId,
      tabindex: '0',
    }),
    EditorView.lineWrapping,
    lineNumbers(),
    highlightActiveLine(),
    highlightSpecialChars(),
    history(),
    indentOnInput(),
    bracketMatching(),
    closeBrackets(),
    // Nothing is selected at first, so Enter always starts a new line.
    autocompletion({ selectOnOpen: false, icons: false }),
    languageOf(path),
    syntaxHighlighting(colours),
    keymap.of([
      // The question's page handles this key.
      { key: 'Mod-Enter', run: () => true },
      { key: 'Tab', run: acceptSelectedOrFirst },
      indentWithTab,
      ...closeBracketsKeymap,
      ...defaultKeymap,
      ...historyKeymap,
      ...lintKeymap,
    ]),
  ];
}

/** A problem without columns underlines its whole line, less the indentation. */
export function underlineOf({ kind, message, place, columns }: Diagnostic, doc: Text): Underline[] {
  if (place?.line === undefined) return [];
  const line = doc.line(Math.min(place.line, doc.lines));
  const { from, to } = columns ?? { from: line.text.search(/\S|$/), to: line.length };
  const severity = kind === 'note' ? 'info' : 'error';
  return [{ from: Math.min(line.from + from, line.to), to: Math.min(line.from + to, line.to), severity, message }];
}
