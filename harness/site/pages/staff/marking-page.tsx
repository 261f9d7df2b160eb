// Marking by hand: one student's code beside the rubric, with keys for all that is done often.
import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { handFeedback, handMark } from '../../../model/hand-marking.js';
import { messageOf } from '../../../model/problem.js';
import { roundMark } from '../../../model/results.js';
import { handFeedbackHtml } from '../../../report/html/feedback-html.js';
import type { MarkingList, MarkingSheet, MarkingState } from '../../staff/api.js';
import { pathOf, request } from '../api.js';
import { Loaded, useLoaded, Waiting } from '../loading.js';
import { PageTitle } from '../page-title.js';
import { hrefTo } from '../router.js';
import { ReportHtml } from '../student/results.js';
import { CommentedCode } from './commented-code.js';
import { type ClassAddress, nameOf, Trail, usePolling } from './parts.js';
import { ITEM_KEYS, Rubric, toggled, withNoItem } from './rubric.js';
import { type Marker, useMarking } from './use-marking.js';

/** Asking for an answer also tells other markers that it is open. */
const POLL_MS = 20_000;

const STATE_WORDS: Record<MarkingState, string> = {
  unmarked: 'not marked',
  changed: 'changed since',
  marked: 'marked',
};

interface ListProps {
  /** The parts of the address of the question's marking. */
  parts: string[];
  list: MarkingList;
  reloadList(): void;
}

async function nextUnmarked(parts: string[], after?: string): Promise<string | undefined> {
  return (await request<{ student?: string }>('POST', pathOf(...parts, 'next'), { after })).student;
}

export function MarkingPage(props: { at: ClassAddress; question: string; student?: string }): VNode {
  const { at, question, student } = props;
  const parts = [...at, 'marking', question];
  const loading = useLoaded<MarkingList>(pathOf(...parts));
  usePolling(loading.reload, POLL_MS);
  return (
    <Loaded from={loading}>
      {(list) => (
        <>
          <Trail at={at} title={list.title} />
          {student === undefined ? (
            <FirstAnswer parts={parts} list={list} />
          ) : (
            <Answer key={student} {...{ parts, list, student }} reloadList={loading.reload} />
          )}
        </>
      )}
    </Loaded>
  );
}

function FirstAnswer({ parts, list: { students } }: Omit<ListProps, 'reloadList'>): VNode {
  const first = students[0]?.id;
  useEffect(() => {
    if (first === undefined) return;
    void nextUnmarked(parts)
      .catch(() => undefined)
      .then((next) => location.replace(hrefTo(...parts, 'students', next ?? first)));
  }, [first]);
  return first === undefined ? <PageTitle>There is no work to mark yet</PageTitle> : <Waiting>Loading…</Waiting>;
}

function Answer({ student, ...props }: ListProps & { student: string }): VNode {
  const loading = useLoaded<MarkingSheet>(pathOf(...props.parts, 'students', student));
  usePolling(loading.reload, POLL_MS);
  return <Loaded from={loading}>{(latest) => <Sheet {...props} latest={latest} reload={loading.reload} />}</Loaded>;
}

/** Single keys act unless something is being typed. Escape leaves a field. */
function useKeys(isPaused: { current: boolean }, actions: Record<string, () => void>): void {
  useLayoutEffect(() => {
    function act(event: KeyboardEvent): void {
      const field = (event.target as Element).closest<HTMLElement>('input:not([type=checkbox]), textarea, select');
      if (event.key === 'Escape') field?.blur();
      const action = actions[event.key.toLowerCase()];
      if (field || !action || isPaused.current || event.ctrlKey || event.metaKey || event.altKey || event.repeat)
        return;
      event.preventDefault();
      action();
    }
    addEventListener('keydown', act);
    return () => removeEventListener('keydown', act);
  });
}

function Sheet({
  parts,
  list,
  reloadList,
  latest,
  reload,
}: ListProps & { latest: MarkingSheet; reload(): void }): VNode {
  // The code stays as it was opened, so that a marking is always about what the marker has read.
  const [sheet] = useState(latest);
  const [note, setNote] = useState<string>();
  const isLeaving = useRef(false);
  const marker = useMarking(pathOf(...parts, 'students', sheet.id), sheet, reloadList);
  useEffect(() => marker.error && reload(), [marker.error]);

  /** Goes to another student once all is saved. Meanwhile the keys do nothing, since they may be meant for that one. */
  async function leave(find: () => Promise<string | undefined> | string | undefined, ifNone: string): Promise<void> {
    isLeaving.current = true;
    try {
      const next = (await marker.isSaved()) ? await find() : sheet.id;
      if (next !== undefined && next !== sheet.id) return location.assign(hrefTo(...parts, 'students', next));
      setNote(next === undefined ? ifNone : undefined);
    } catch (error) {
      setNote(messageOf(error));
    }
    isLeaving.current = false;
  }
  const at = list.students.findIndex(({ id }) => id === sheet.id);
  const moves = {
    k: () => void leave(() => list.students[at - 1]?.id, 'This is the first student.'),
    j: () => void leave(() => list.students[at + 1]?.id, 'This is the last student.'),
    n: () =>
      void leave(() => nextUnmarked(parts, sheet.id), 'Every other answer is marked, or is open with another marker.'),
  };
  const itemKeys = list.rubric.map(
    ({ id }, index) => [ITEM_KEYS[index]!, () => marker.change(toggled(id, list))] as const,
  );
  useKeys(isLeaving, {
    ...Object.fromEntries(itemKeys),
    ...moves,
    ...(list.rubric.length > 0 && { x: () => marker.change(withNoItem) }),
    m: () => document.getElementById('typed-mark')?.focus(),
    c: () => document.querySelector<HTMLElement>('.commented[open] .line-number[tabindex="0"]')?.focus(),
  });

  const moveButton = (key: keyof typeof moves, text: string): VNode => (
    <button class={key === 'n' ? 'primary' : ''} aria-keyshortcuts={key} onClick={moves[key]}>
      {text} <kbd aria-hidden="true">{key}</kbd>
    </button>
  );
  const marked = list.students.filter(({ state }) => state === 'marked').length;
  return (
    <>
      <div class="heading">
        <div>
          <PageTitle>{`${parts.at(-1)}: ${nameOf(sheet)}`}</PageTitle>
          <p class="quiet">
            {marked} of {list.students.length} marked.{' '}
            <a href={hrefTo(...parts.slice(0, 3), 'students', sheet.id)}>This student's marks</a>
          </p>
        </div>
        <div class="row">
          <select
            aria-label="Student"
            value={sheet.id}
            onChange={({ currentTarget: { value } }) => void leave(() => value, '')}
          >
            {list.students.map((one) => (
              <option key={one.id} value={one.id}>
                {nameOf(one)}, {STATE_WORDS[one.state]}
              </option>
            ))}
          </select>
          {moveButton('k', 'Previous')}
          {moveButton('j', 'Next')}
          {moveButton('n', 'Next unmarked')}
        </div>
      </div>
      <div role="status">{note && <p class="callout open">{note}</p>}</div>
      <div class="marking">
        <div class="beside-code">
          <Warnings {...{ list, sheet, latest, marker }} />
          <Rubric path={pathOf(...parts, 'rubric')} {...{ list, marker, reloadList }} />
        </div>
        <div>
          {sheet.refusal && <p class="callout partly">{sheet.refusal}</p>}
          <CommentedCode sheet={sheet} remembered={list.remembered} marker={marker} />
        </div>
      </div>
    </>
  );
}

/** `sheet` is the answer as it was opened, and `latest` is as it is stored now. */
function Warnings(props: { list: MarkingList; sheet: MarkingSheet; latest: MarkingSheet; marker: Marker }): VNode {
  const { list, sheet, latest, marker } = props;
  const { error, seen, isSaving } = marker;
  const theirs = !isSaving && latest.last && latest.last.id > (seen?.id ?? 0) ? latest.last : undefined;
  const theirMark = theirs && handMark(theirs.marking, list.rubric, list.maxMark);
  const saveAgain = (): void => marker.change(() => ({}));
  return (
    <div role="alert">
      {theirs ? (
        <div class="callout bad">
          <p>
            <bdi>{theirs.by}</bdi> has marked this while you had it open, with{' '}
            {theirMark === undefined ? 'no mark yet' : `the mark ${roundMark(theirMark)}`}.
            {error && ' Your change is not saved.'}
          </p>
          <ReportHtml content={handFeedbackHtml(handFeedback(theirs.marking, list.rubric))} />
          <p class="row">
            <button onClick={() => marker.settle(theirs, 'stored')}>Keep theirs</button>
            <button onClick={() => marker.settle(theirs, 'mine')}>Replace it with mine</button>
          </p>
        </div>
      ) : (
        error && (
          <div class="callout bad">
            <p>{error.message}</p>
            <p class="row">
              <button onClick={saveAgain}>Try again</button>
              <button onClick={() => marker.settle(seen, 'stored')}>Undo my change</button>
            </p>
          </div>
        )
      )}
      {latest.work !== sheet.work && (
        <p class="callout partly">The student has just handed in new work. Load the page again to see it.</p>
      )}
      {seen && seen.work !== sheet.work && (
        <p class="callout partly">
          The work has changed since it was marked. <button onClick={saveAgain}>Keep this marking</button>
        </p>
      )}
      {latest.alsoOpenBy.length > 0 && <p class="callout partly">Also open with {latest.alsoOpenBy.join(', ')}.</p>}
      {sheet.partners.length > 0 && <p class="callout open">This marking is also for {sheet.partners.join(', ')}.</p>}
    </div>
  );
}
