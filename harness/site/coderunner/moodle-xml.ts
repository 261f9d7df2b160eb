// Writes questions as Moodle XML. Each is CodeRunner's built-in `nodejs` type with a template of its own, so it needs no prototype.
import type { ShownExample } from '../../kinds/kind.js';
import type { Markup } from '../../report/html/markup.js';

export interface CodeRunnerQuestion {
  name: string;
  text: Markup;
  marks: number;
  penalties: string;
  starter: string;
  sampleAnswer?: string;
  hasPrecheck: boolean;
  examples: ShownExample[];
  template: string;
}

export interface JobeServer {
  url: string;
  key: string;
}

/** CodeRunner's code for a Precheck that runs the examples. */
const PRECHECK_EXAMPLES = 2;
const ALWAYS_SHOW_FEEDBACK = 1;

/** XML cannot hold these characters at all. */
// eslint-disable-next-line no-control-regex
const xmlSafe = (text: string): string => text.replace(/[\0-\x08\v\f\x0e-\x1f\ufffe\uffff]|\p{Cs}/gu, '\ufffd');
const wrapped = (text: string): object => ({ text: xmlSafe(text) });

/** Moodle shows these above the answer box. Marking does not use them. */
function testCaseOf({ test, stdin = '', result }: ShownExample): object {
  return {
    '@testtype': 0,
    '@useasexample': 1,
    '@hiderestiffail': 0,
    '@mark': 1,
    testcode: wrapped(test),
    stdin: wrapped(stdin),
    expected: wrapped(result),
    extra: wrapped(''),
    display: wrapped('SHOW'),
  };
}

/** The importer gives an absent element an empty text, which the database refuses where it wants a number. */
function questionOf(question: CodeRunnerQuestion, { url, key }: JobeServer): object {
  return {
    '@type': 'coderunner',
    name: wrapped(question.name),
    questiontext: { '@format': 'html', ...wrapped(question.text.html) },
    generalfeedback: { '@format': 'html', ...wrapped('') },
    defaultgrade: question.marks,
    penalty: 0,
    hidden: 0,
    idnumber: '',
    coderunnertype: 'nodejs',
    prototypetype: 0,
    allornothing: 0,
    penaltyregime: question.penalties,
    precheck: question.hasPrecheck ? PRECHECK_EXAMPLES : 0,
    hidecheck: 0,
    showsource: 0,
    answerboxlines: 18,
    answerboxcolumns: 100,
    answerpreload: xmlSafe(question.starter),
    globalextra: '',
    useace: 1,
    resultcolumns: '',
    template: xmlSafe(question.template),
    iscombinatortemplate: 1,
    allowmultiplestdins: 1,
    answer: xmlSafe(question.sampleAnswer ?? ''),
    validateonsave: question.sampleAnswer === undefined ? 0 : 1,
    testsplitterre: '',
    language: 'nodejs',
    acelang: 'typescript',
    sandbox: 'jobesandbox',
    grader: 'TemplateGrader',
    cputimelimitsecs: '',
    memlimitmb: '',
    sandboxparams: JSON.stringify({ jobeserver: url, jobeapikey: key }),
    templateparams: '',
    hoisttemplateparams: 0,
    extractcodefromjson: 0,
    templateparamslang: 'None',
    templateparamsevalpertry: 0,
    templateparamsevald: '{}',
    twigall: 0,
    uiplugin: 'ace',
    uiparameters: '',
    attachments: 0,
    attachmentsrequired: 0,
    maxfilesize: 10_240,
    filenamesregex: '',
    filenamesexplain: '',
    displayfeedback: ALWAYS_SHOW_FEEDBACK,
    giveupallowed: 0,
    prototypeextra: '',
    testcases: { testcase: question.examples.map(testCaseOf) },
  };
}

export async function moodleXml(questions: CodeRunnerQuestion[], server: JobeServer): Promise<string> {
  const { create } = await import('xmlbuilder');
  const quiz = { question: questions.map((question) => questionOf(question, server)) };
  return `${create({ quiz }, { encoding: 'UTF-8' }).end({ pretty: true, allowEmpty: true })}\n`;
}
