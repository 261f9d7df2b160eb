import { setDiagnostics } from '@codemirror/lint';
import { Annotation, EditorState } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Place } from '../../../model/problem.js';
import type { Diagnostic } from '../../../model/results.js';
import { extensionsFor, underlineOf } from './code-mirror.js';

interface CodeEditorProps {
  path: string;
  text: string;
  /** Without this, the file cannot be changed. */
  onChange?(path: string, text: string): void;
  /** The problems in `text`. While they are unknown, the last ones stay underlined and move with the text. */
  problems?: Diagnostic[];
  /** The cursor goes to this line whenever it is a new object. */
  target?: Place;
}

const HELP_ID = 'editor-keys';
const fromOutside = Annotation.define<true>();

export function CodeEditor({ path, text, onChange, problems, target }: CodeEditorProps): VNode {
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  /** Each file keeps its cursor and its history of changes while another is open. */
  const states = useRef(new Map<string, EditorState>());

  useLayoutEffect(() => {
    const state =
      states.current.get(path) ??
      EditorState.create({
        doc: text,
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
    return () => {
      states.current.set(path, view.state);
      view.destroy();
    };
  }, [path]);

  useLayoutEffect(() => {
    const view = editor.current!;
    if (view.state.doc.eq(view.state.toText(text))) return;
    view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text }, annotations: fromOutside.of(true) });
  }, [path, text]);

  useLayoutEffect(() => {
    const view = editor.current!;
    const here = problems?.filter(({ place }) => place?.file === path);
    if (here)
      view.dispatch(
        setDiagnostics(
          view.state,
          here.flatMap((one) => underlineOf(one, view.state.doc)),
        ),
      );
  }, [path, problems]);

  useLayoutEffect(() => {
    const view = editor.current!;
    if (target?.file !== path) return;
    const { doc } = view.state;
    const line = doc.line(Math.min(target.line ?? 1, doc.lines));
    const anchor = line.from + line.text.search(/\S|$/);
    view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { yMargin: 80 }) });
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
