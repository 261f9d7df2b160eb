// Reads the CodeRunner questions in a file of Moodle XML.
import { parseXml, XmlElement, XmlError } from '@rgrove/parse-xml';
import { NodeHtmlMarkdown } from 'node-html-markdown';
import { decodeBytes } from '../../../files/decode-text.js';
import { readGivenFile } from '../../../files/read-given-file.js';
import { InputError } from '../../../model/problem.js';
import { counted, inMegabytes } from '../../../model/show.js';

export interface BankTest {
  code: string;
  stdin: string;
  expected: string;
  extra: string;
  /** As Seedmark spells it, such as `hide-if-fail`. */
  display: string;
  isExample: boolean;
  mark: number;
  hidesRestIfFailed: boolean;
  isForPrecheckOnly: boolean;
}

export interface BankQuestion {
  name: string;
  /** The name of its prototype, such as `nodejs` or `python3`. */
  type: string;
  /** Markdown. */
  prompt: string;
  marks: number;
  allOrNothing: boolean;
  penalties: string;
  answer: string;
  starter: string;
  tests: BankTest[];
  files: { name: string; bytes: Buffer }[];
  /** These two are empty where the question keeps those of its prototype. */
  grader: string;
  template: string;
  /** Whether Twig rewrites the question for each student. */
  usesTwig: boolean;
  /** What it has that no question of Seedmark's can hold. */
  leftOut: string[];
}

const MOST_BYTES = 200 * 2 ** 20;
/** CodeRunner's codes for a Precheck that runs selected tests, and for a test that only Precheck runs. */
const [PRECHECK_SELECTED, PRECHECK_ONLY] = ['3', '1'];

const childrenOf = (parent: XmlElement | undefined, name: string): XmlElement[] =>
  parent?.children.filter((child): child is XmlElement => child instanceof XmlElement && child.name === name) ?? [];

/** Moodle wraps some values in a `text` element. Older versions of CodeRunner had other names for some. */
function textOf(parent: XmlElement, ...names: string[]): string {
  const [element] = names.flatMap((name) => childrenOf(parent, name));
  return (childrenOf(element, 'text')[0] ?? element)?.text.replaceAll('\r\n', '\n') ?? '';
}

function numberOf(text: string | undefined, otherwise: number): number {
  const number = Number.parseFloat(text ?? '');
  return number >= 0 ? number : otherwise;
}

function readTest(element: XmlElement, precheck: string): BankTest {
  const { useasexample, mark, hiderestiffail, testtype, hidden } = element.attributes;
  const display = textOf(element, 'display').trim() || (hidden === '1' ? 'HIDE' : 'SHOW');
  return {
    code: textOf(element, 'testcode').trim(),
    stdin: textOf(element, 'stdin'),
    expected: textOf(element, 'expected', 'output'),
    extra: textOf(element, 'extra').trim(),
    display: display.toLowerCase().replaceAll('_', '-'),
    isExample: useasexample === '1',
    mark: numberOf(mark, 1),
    hidesRestIfFailed: hiderestiffail === '1',
    isForPrecheckOnly: precheck === PRECHECK_SELECTED && testtype === PRECHECK_ONLY,
  };
}

function promptOf(question: XmlElement): string {
  const text = textOf(question, 'questiontext');
  const format = childrenOf(question, 'questiontext')[0]?.attributes.format ?? 'html';
  if (['markdown', 'plain_text'].includes(format)) return text.trim();
  // The converter makes a block of code only from `code` inside `pre`.
  const html = text.replace(/<pre\b[^>]*>(?!\s*<code)(.*?)<\/pre>/gis, '<pre><code>$1</code></pre>');
  return NodeHtmlMarkdown.translate(html, { bulletMarker: '-', keepDataImages: false }).replaceAll('\u00a0', ' ');
}

/** Without a regime, CodeRunner uses Moodle's own penalty: a share of the marks for each earlier try. */
function penaltiesOf(question: XmlElement): string {
  const entries = textOf(question, 'penaltyregime', 'penalty_regime').match(/\.\.\.|\d+(\.\d+)?/g);
  const percent = Number((100 * numberOf(textOf(question, 'penalty'), 0)).toFixed(2));
  return entries?.join(', ') ?? (percent > 0 && percent <= 50 ? `${percent}, ${2 * percent}, ...` : `${percent}`);
}

function leftOutOf(question: XmlElement, tests: BankTest[]): string[] {
  const isSet = (name: string): boolean => !['', '0'].includes(textOf(question, name).trim());
  const images = textOf(question, 'questiontext').match(/<img\b/gi)?.length ?? 0;
  const hasFiles = (name: string): boolean => childrenOf(childrenOf(question, name)[0], 'file').length > 0;
  return [
    images > 0 ? `${counted(images, 'image')} of the prompt` : hasFiles('questiontext') && "the prompt's files",
    isSet('generalfeedback') && 'the general feedback',
    isSet('hint') && 'the hints',
    isSet('attachments') && "students' attachments",
    hasFiles('answerfiles') && "the sample answer's attachments",
    isSet('globalextra') && 'the "global extra" text',
    (isSet('cputimelimitsecs') || isSet('memlimitmb')) && 'the limits of time and memory',
    tests.some(({ extra }) => extra !== '') && 'the tests\' "extra" text',
    tests.some(({ hidesRestIfFailed }) => hidesRestIfFailed) && '"hide rest if fail"',
  ].filter((what) => what !== false);
}

function readQuestion(question: XmlElement, name: string): BankQuestion {
  const [testcases] = childrenOf(question, 'testcases');
  const tests = childrenOf(testcases, 'testcase').map((test) => readTest(test, textOf(question, 'precheck').trim()));
  return {
    name,
    type: textOf(question, 'coderunnertype', 'coderunner_type').trim(),
    prompt: promptOf(question),
    marks: numberOf(textOf(question, 'defaultgrade'), 1),
    allOrNothing: textOf(question, 'allornothing', 'all_or_nothing').trim() !== '0',
    penalties: penaltiesOf(question),
    answer: textOf(question, 'answer'),
    starter: textOf(question, 'answerpreload'),
    tests,
    files: childrenOf(testcases, 'file').map(({ attributes, text }) => ({
      // A name from the file must not lead out of the assignment's folder.
      name: (attributes.name ?? '').replace(/[\\/:]|^\.*$/g, '_'),
      bytes: Buffer.from(text, 'base64'),
    })),
    grader: textOf(question, 'grader').trim(),
    template: textOf(question, 'template', 'pertesttemplate', 'custom_template').trim(),
    usesTwig: textOf(question, 'twigall').trim() === '1',
    leftOut: leftOutOf(question, tests),
  };
}

async function rootOf(file: string): Promise<XmlElement> {
  const bytes = await readGivenFile(file, 'question bank');
  const refusal = (message: string, line?: number): InputError => new InputError([{ place: { file, line }, message }]);
  if (bytes.length > MOST_BYTES)
    throw refusal(`A bank may take ${inMegabytes(MOST_BYTES)}. Export one category at a time.`);
  try {
    const { root } = parseXml(decodeBytes(bytes).trimStart(), { ignoreUndefinedEntities: true });
    if (root?.name === 'quiz') return root;
  } catch (error) {
    if (!(error instanceof XmlError)) throw error;
    throw refusal(
      `This is not well-formed XML: ${error.message.replace(/ \(line .*/s, '')}. Export it from Moodle again.`,
      error.line,
    );
  }
  throw refusal('This is no question bank. In Moodle, export the questions in "Moodle XML format".');
}

export async function readBank(file: string): Promise<{ questions: BankQuestion[]; notices: string[] }> {
  const [questions, notices]: [BankQuestion[], string[]] = [[], []];
  for (const element of childrenOf(await rootOf(file), 'question')) {
    const { type = '' } = element.attributes;
    const name = textOf(element, 'name').trim() || 'Question';
    if (type === 'category') continue;
    if (type !== 'coderunner') notices.push(`"${name}" is left out, because it is of Moodle's type "${type}".`);
    else if (numberOf(textOf(element, 'prototypetype', 'prototype_type'), 0) > 0)
      notices.push(`"${name}" is left out, because it is a prototype and no question.`);
    else questions.push(readQuestion(element, name));
  }
  return { questions, notices };
}
