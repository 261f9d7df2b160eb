import { setDiagnostics } from '@codemirror/lint';
import { Annotation, EditorState } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Place } from '../../../model/problem.js';
import { extensionsFor, underlineOf } from './code-mirror.js';
import type { Problems } from './problems.js';

interface CodeEditorProps {
  path: string;
  text: string;
  /** Without this, the file cannot be changed. */
  onChange?(path: string, text: string): void;
  problems: Problems;
  /** A file opens at the declaration of this name, if it has one. */
  startAt?: string;
  /** The cursor goes to this line whenever it is a new object. */
  target?: Place;
}

const HELP_ID = 'editor-keys';
const fromOutside = Annotation.define<true>();

/** The offset of the line that declares a name, or 0. CodeMirror counts every line break as one character. */
function declarationIn(text: string, name?: string): number {
  const declarations = text.replaceAll('\r\n', '\n').matchAll(/^.*?\b(?:function|class|const|let|type)\s+([\w$]+)/gm);
  return [...declarations].find(([, declared]) => declared === name)?.index ?? 0;
}

export function CodeEditor({ path, text, onChange, problems, startAt, target }: CodeEditorProps): VNode {
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  /** Each file keeps its cursor and its history of changes while another is open. */
  const states = useRef(new Map<string, EditorState>());
  const file = `${onChange ? 'own' : 'given'} ${path}`;

  useLayoutEffect(() => {
    const state =
      states.current.get(file) ??
      EditorState.create({
        doc: text,
        selection: { anchor: declarationIn(text, startAt) },
        extensions: [
          extensionsFor(path, HELP_ID),
          EditorState.readOnly.of(!onChange),
          EditorView.updateListener.of(({ docChanged, transactions, state: { doc } }) => {
            if (docChanged && !transactions.some((one) => one.annotation(fromOutside)))
              onChange?.(path, doc.toString());
          }),
        ],
      });
    const view = (editor.current = new EditorView({ state, parent: parent.current! }));
    // Only the editor scrolls to the cursor. The page stays at the prompt.
    view.scrollDOM.scrollTop = view.lineBlockAt(state.selection.main.head).top;
    return () => {
      states.current.set(file, view.state);
      view.destroy();
    };
  }, [file]);

  useLayoutEffect(() => {
    const view = editor.current!;
    if (view.state.doc.eq(view.state.toText(text))) return;
    view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text }, annotations: fromOutside.of(true) });
  }, [file, text]);

  useLayoutEffect(() => {
    const view = editor.current!;
    // Until the problems of the new text are known, the old underlines stay and move with the text.
    if (problems.diagnostics && !problems.isCurrent) return;
    const here = problems.diagnostics?.filter(({ place }) => place?.file === path) ?? [];
    view.dispatch(
      setDiagnostics(
        view.state,
        here.flatMap((one) => underlineOf(one, view.state.doc)),
      ),
    );
  }, [file, problems.diagnostics]);

  useLayoutEffect(() => {
    const view = editor.current!;
    if (target?.file !== path) return;
    const { doc } = view.state;
    const line = doc.line(Math.min(target.line ?? 1, doc.lines));
    const anchor = line.from + line.text.search(/\S|$/);
    view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: 'center' }) });
    view.focus();
  }, [target]);

  return (
    <>
      <div class="code-editor" ref={parent} />
      <p id={HELP_ID} class="keys quiet">
        <kbd>Tab</kbd> indents. To leave the editor, press <kbd>Esc</kbd> and then <kbd>Tab</kbd>.
      </p>
    </>
  );
}
