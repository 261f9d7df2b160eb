// The rubric of the marking page: its items, the mark that they give, and the form that edits an item.
import type { TargetedEvent, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { handMark, type HandMarking, type RubricItem, startingMark } from '../../../model/hand-marking.js';
import { roundedMark } from '../../../model/results.js';
import { counted } from '../../../model/show.js';
import { promptHtml } from '../../../report/html/feedback-html.js';
import { markText, signed } from '../../../report/wording.js';
import type { MarkingList } from '../../staff/api.js';
import { request } from '../api.js';
import { ReportHtml } from '../student/results.js';
import { ChangeForm, MOST_TEXT } from './parts.js';
import type { Marker } from './use-marking.js';

/** The key of each item, in order. */
export const ITEM_KEYS = '1234567890qwertyuiop';

type Edit = (marking: HandMarking) => Partial<HandMarking>;

/** Taking the last tick away leaves the answer unmarked, so that a slip gives no mark. */
export function toggled(item: string, { rubric }: MarkingList): Edit {
  return ({ ticked: before = [] }) => {
    const ticked = rubric.map(({ id }) => id).filter((id) => before.includes(id) !== (id === item));
    return { ticked: ticked.length > 0 ? ticked : undefined, mark: undefined };
  };
}

export const withNoItem: Edit = ({ ticked }) => ({ ticked: ticked?.length === 0 ? undefined : [], mark: undefined });

interface RubricProps {
  /** The rubric's path in the API. */
  path: string;
  list: MarkingList;
  marker: Marker;
  reloadList(): void;
}

function savedText({ isSaving, error, seen }: Marker): string {
  if (isSaving) return 'Saving…';
  if (error) return 'Not saved';
  return seen ? `Saved by ${seen.by}` : 'Not marked here yet';
}

export function Rubric({ path, list, marker, reloadList }: RubricProps): VNode {
  const { rubric, maxMark, prompt } = list;
  const { marking, change } = marker;
  /** It holds the item as it was when the form was opened, or none for a new item. */
  const [editing, setEditing] = useState<{ item?: MarkingList['rubric'][number] }>();
  const { mark } = roundedMark(handMark(marking, rubric, maxMark) ?? null, maxMark);
  function typeMark({ currentTarget: input }: TargetedEvent<HTMLInputElement>): void {
    if (input.reportValidity()) change(() => ({ mark: input.value ? input.valueAsNumber : undefined }));
  }
  const choice = (key: string, text: string, isTicked: boolean, edit: Edit): VNode => (
    <label class="choice grows">
      <input type="checkbox" checked={isTicked} aria-keyshortcuts={key} onChange={() => change(edit)} />
      <kbd aria-hidden="true">{key}</kbd> {text}
    </label>
  );
  return (
    <section class="card rubric" aria-label="Rubric">
      <p class="row" role="status">
        <strong class="hand-mark grows">{markText(mark, maxMark)}</strong>{' '}
        <span class="quiet">{savedText(marker)}</span>
      </p>
      <ReportHtml class="quiet" content={promptHtml(prompt)} />
      {rubric.length > 0 && (
        <ul class="plain-list">
          {rubric.map((item, index) => (
            <li key={item.id}>
              {choice(ITEM_KEYS[index]!, item.text, marking.ticked?.includes(item.id) ?? false, toggled(item.id, list))}
              <span class={`badge ${item.marks < 0 ? 'bad' : 'good'}`}>{signed(item.marks)}</span>
              <button class="plain" aria-label={`Edit ${item.text}`} onClick={() => setEditing({ item })}>
                Edit
              </button>
            </li>
          ))}
          <li>
            {choice(
              'x',
              `No item applies (gives ${startingMark(rubric, maxMark)})`,
              marking.ticked?.length === 0,
              withNoItem,
            )}
          </li>
        </ul>
      )}
      {editing ? (
        <ItemForm
          key={editing.item?.id}
          path={path}
          item={editing.item}
          onSent={reloadList}
          onClose={() => setEditing(undefined)}
        />
      ) : (
        <button class="plain" onClick={() => setEditing({})}>
          Add an item
        </button>
      )}
      <div class="change-form">
        <label>
          <span>
            {rubric.length > 0 ? 'A mark in place of the sum' : 'Mark'} <kbd aria-hidden="true">m</kbd>
          </span>
          <input
            id="typed-mark"
            key={marking.mark}
            type="number"
            min={0}
            max={maxMark}
            step="any"
            defaultValue={marking.mark}
            onChange={typeMark}
          />
        </label>
        <label>
          Comment for the student
          <textarea
            key={marking.comment}
            rows={2}
            maxLength={MOST_TEXT}
            defaultValue={marking.comment}
            onChange={({ currentTarget: { value } }) => change(() => ({ comment: value }))}
          />
        </label>
      </div>
      <p class="quiet">
        To comment on a line, click its number, or press <kbd>c</kbd>, the arrows and <kbd>Enter</kbd>. <kbd>Esc</kbd>{' '}
        leaves a field.
      </p>
    </section>
  );
}

interface ItemFormProps {
  path: string;
  item?: RubricItem & { students: number };
  onSent(): void;
  onClose(): void;
}

function ItemForm({ path, item, onSent, onClose }: ItemFormProps): VNode {
  const send = ({ marks, ...fields }: Record<string, string>): Promise<unknown> =>
    request('PUT', path, { ...fields, marks: Number(marks), before: item });
  function sent(isSaved: boolean): void {
    onSent();
    if (isSaved) onClose();
  }
  return (
    <div class="item-form">
      <ChangeForm action="Save the item" send={send} onSent={sent}>
        {item && (
          <p class="quiet">This item is ticked for {counted(item.students, 'student')}. Their marks follow it.</p>
        )}
        <label>
          Text <input name="text" required maxLength={MOST_TEXT} defaultValue={item?.text} />
        </label>
        <label>
          Marks, or a negative number to deduct{' '}
          <input name="marks" type="number" step="any" required defaultValue={item?.marks} />
        </label>
      </ChangeForm>
      <button class="plain" onClick={onClose}>
        Cancel
      </button>
    </div>
  );
}
