// The controls that add, upload and delete the files of an answer.
import type { TargetedEvent, VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { isToolFolder } from '../../../intake/file-kinds.js';
import { LIMITS } from '../../../intake/limits.js';
import { messageOf } from '../../../model/problem.js';
import { counted, inMegabytes } from '../../../model/show.js';
import type { Answer, Files, Upload } from '../../api.js';
import { request } from '../api.js';
import { Waiting } from '../loading.js';
import type { DraftKeeper } from './draft.js';

interface FileToolsProps {
  draft: DraftKeeper;
  questionPath: string;
  /** The path of the open file. */
  open?: string;
  givenFiles: Files;
  onOpen(path: string): void;
}

export function pathsOf({ files, binaryFiles }: Answer): string[] {
  return Object.keys({ ...files, ...binaryFiles });
}

function without({ files, binaryFiles = {} }: Answer, paths: string[]): Required<Answer> {
  const rest = (all: Files): Files => Object.fromEntries(Object.entries(all).filter(([path]) => !paths.includes(path)));
  return { files: rest(files), binaryFiles: rest(binaryFiles) };
}

function base64Of(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve((reader.result as string).replace(/^[^,]*,?/, ''));
    reader.onerror = () => reject(new Error(`${file.name} cannot be read. Choose it again.`));
    reader.readAsDataURL(file);
  });
}

/** The site reads the bytes as it reads any submission: it opens archives, decodes text and leaves out tools' files. */
async function readUpload(questionPath: string, chosen: File[]): Promise<Upload> {
  const pathOf = (file: File): string => file.webkitRelativePath || file.name;
  const own = chosen.filter((file) => !pathOf(file).split('/').some(isToolFolder));
  const bytes = own.reduce((sum, { size }) => sum + size, 0);
  if (bytes > LIMITS.projectBytes) {
    const sizes = `That is ${inMegabytes(bytes)}, and an upload may have ${inMegabytes(LIMITS.projectBytes)}.`;
    throw new Error(`${sizes} Choose only your own files, without node_modules.`);
  }
  const binaryFiles: Files = {};
  for (const file of own) binaryFiles[pathOf(file)] = await base64Of(file);
  return request<Upload>('POST', `${questionPath}/upload`, { files: {}, binaryFiles });
}

function whyBadName(path: string, taken: string[]): string | undefined {
  if (!/^([^/\\.][^/\\]*\/)*[^/\\.][^/\\]*\.\w+$/.test(path))
    return 'Give a name such as helpers.ts or src/helpers.ts.';
  return taken.some((other) => other.toLowerCase() === path.toLowerCase())
    ? `There is a file ${path} already.`
    : undefined;
}

export function FileTools({ draft, questionPath, open, givenFiles, onOpen }: FileToolsProps): VNode {
  const [isNaming, setNaming] = useState(false);
  const [isUploading, setUploading] = useState(false);
  const [error, setError] = useState<string>();
  const filePicker = useRef<HTMLInputElement>(null);
  const folderPicker = useRef<HTMLInputElement>(null);

  function add(event: TargetedEvent<HTMLFormElement>): void {
    event.preventDefault();
    const path = String(new FormData(event.currentTarget).get('path')).trim();
    const problem = whyBadName(path, [...pathsOf(draft.answer), ...Object.keys(givenFiles)]);
    setError(problem);
    if (problem) return;
    draft.change({ ...draft.answer, files: { ...draft.answer.files, [path]: '' } });
    setNaming(false);
    onOpen(path);
  }

  /** A folder or an archive is a whole answer. Single files are added to the ones that are there. */
  async function upload(picker: HTMLInputElement): Promise<void> {
    const chosen = [...(picker.files ?? [])];
    picker.value = '';
    if (chosen.length === 0) return;
    setError(undefined);
    setUploading(true);
    try {
      const { notes, ...read } = await readUpload(questionPath, chosen);
      const isWhole = picker.webkitdirectory || chosen.some(({ name }) => /\.(zip|tar|t?gz)$/i.test(name));
      const kept = without(draft.answer, pathsOf(isWhole ? draft.answer : read));
      draft.replace(
        { files: { ...kept.files, ...read.files }, binaryFiles: { ...kept.binaryFiles, ...read.binaryFiles } },
        [`Uploaded ${counted(pathsOf(read).length, 'file')}.`, ...notes].join(' '),
      );
    } catch (failure) {
      setError(messageOf(failure));
    }
    setUploading(false);
  }

  const onChoose = ({ currentTarget }: TargetedEvent<HTMLInputElement>): void => void upload(currentTarget);
  const canDelete = open !== undefined && pathsOf(draft.answer).includes(open) && pathsOf(draft.answer).length > 1;
  return (
    <div class="file-tools">
      <div class="row">
        <button class="plain" aria-expanded={isNaming} onClick={() => (setNaming(!isNaming), setError(undefined))}>
          New file
        </button>
        <button class="plain" onClick={() => filePicker.current?.click()}>
          Upload files or a zip
        </button>
        <button class="plain" onClick={() => folderPicker.current?.click()}>
          Upload a folder
        </button>
        {canDelete && (
          <button class="plain" onClick={() => draft.replace(without(draft.answer, [open]), `Deleted ${open}.`)}>
            Delete this file
          </button>
        )}
        <input type="file" hidden multiple ref={filePicker} onChange={onChoose} />
        <input type="file" hidden {...{ webkitdirectory: true }} ref={folderPicker} onChange={onChoose} />
      </div>
      {isNaming && (
        <form class="row" onSubmit={add}>
          <label for="new-path">File name</label>
          <input id="new-path" name="path" required autocapitalize="off" spellcheck={false} ref={focusOnce} />
          <button>Add</button>
        </form>
      )}
      {isUploading && <Waiting>Uploading…</Waiting>}
      {error && (
        <p class="callout bad" role="alert">
          {error}
        </p>
      )}
    </div>
  );
}

function focusOnce(input: HTMLInputElement | null): void {
  input?.focus();
}
