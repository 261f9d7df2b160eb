// The realm's entry point. It sets the realm up before any other code runs there.
import { exceededLimit, type Observation } from '../../model/observation.js';
import type { Answer, Guest, Host, Job } from '../protocol.js';
import { installClock } from './clock.js';
import { config, setConfig, sourcePlace } from './config.js';
import { createRuntime } from './create-runtime.js';
import { installErrors } from './errors.js';
import { installMicrotasks, type Running, uncaught } from './event-loop.js';
import { connect } from './host.js';
import { isLoading } from './io.js';
import { runJob } from './jobs.js';
import { installLocale } from './locale.js';
import { installMemoryCount } from './memory.js';
import { connectModules, loadingPosition, requireFrom } from './modules.js';
import { installNode } from './node/install.js';
import { defineLazy } from './node/lazy.js';
import { WORKING_FOLDER } from './node/paths.js';
import { parse, toJson, uncurry } from './primordials.js';
import { createProvidedRandom, nextRandom } from './random.js';
import { isFailedAssertion } from './run-suite.js';
import type { RealmRuntime } from './runtime.js';
import { hideSourceText } from './source-text.js';
import { dropNewGlobals, isTainted, takeSnapshots, trackBuiltIns, trackChanges } from './taint.js';
import { captureTestGlobals } from './test-code.js';
import { installTimers } from './timers.js';

function install(runtime: RealmRuntime): void {
  Math.random = nextRandom;
  installErrors(sourcePlace);
  installClock();
  installLocale();
  installTimers(trackChanges);
  installMicrotasks();
  installMemoryCount();
  hideSourceText();
  connectModules(runtime);
  installNode(runtime, {
    mainFile: () => (config.program === undefined ? undefined : `${WORKING_FOLDER}/${config.program}`),
    requireFrom: (path) => requireFrom(path.slice(WORKING_FOLDER.length + 1)),
  });
  captureTestGlobals();
  if (config.provide.includes('random')) {
    const random = createProvidedRandom();
    defineLazy(runtime, globalThis, { random: () => random });
    trackChanges(random);
  }
  trackBuiltIns();
  takeSnapshots();
}

export default function start(host: Host): Guest {
  connect(host);
  const runtime = createRuntime();
  const next = uncurry((function* (): Running<Answer | void> {})().next);
  let isInstalled = false;
  let job: Job;
  let running: Running<Answer>;
  let wasStopped = false;
  return {
    configure(request) {
      setConfig(request);
      if (!isInstalled) install(runtime);
      isInstalled = true;
    },
    begin(json) {
      job = parse(json) as Job;
      running = runJob(job, runtime);
    },
    resume() {
      const { done, value } = next(running);
      if (!done) return '';
      wasStopped = job.kind === 'case' && exceededLimit(value as Observation) !== undefined;
      return toJson(value);
    },
    wasStopped: () => wasStopped,
    noteRejection(reason) {
      if (job.kind === 'suite' && !isFailedAssertion(reason)) return;
      if (!isLoading()) uncaught(reason, 'unhandledRejection');
    },
    position: () => toJson(loadingPosition()),
    isTainted() {
      dropNewGlobals();
      return isTainted();
    },
  };
}
