// The realm's entry point. It sets the realm up before any other code runs there.
import { limitPassed, type Observation } from '../../model/observation.js';
import type { Answer, Guest, Host, Job } from '../protocol.js';
import { nextRandom } from './chance.js';
import { installClock } from './clock.js';
import { createWorld } from './create-world.js';
import { installErrors } from './errors.js';
import { installMicrotasks, type Running, uncaught } from './event-loop.js';
import { connect } from './host.js';
import { isLoading } from './io.js';
import { runJob } from './jobs.js';
import { installMemoryCount } from './memory.js';
import { connectModules, loadingPosition, requireFrom } from './modules.js';
import { installNode } from './node/install.js';
import { defineLazy } from './node/lazy.js';
import { WORKING_FOLDER } from './node/working-folder.js';
import { parse, toJson, uncurry } from './primordials.js';
import { createProvidedRandom } from './provided-random.js';
import { isFailedAssertion } from './run-suite.js';
import { hideSourceText } from './source-text.js';
import { setStage, sourcePlace, stage } from './stage.js';
import { captureTestGlobals } from './test-code.js';
import { installTimers } from './timers.js';
import { dropNewGlobals, isTainted, takeSnapshots, watch, watchBuiltIns } from './watch.js';
import type { World } from './world.js';

function install(world: World): void {
  Math.random = nextRandom;
  installErrors(sourcePlace);
  installClock();
  installTimers(watch);
  installMicrotasks();
  installMemoryCount();
  hideSourceText();
  connectModules(world);
  installNode(world, {
    mainFile: () => (stage.program === undefined ? undefined : `${WORKING_FOLDER}/${stage.program}`),
    requireFrom: (path) => requireFrom(path.slice(WORKING_FOLDER.length + 1)),
  });
  captureTestGlobals();
  if (stage.provide.includes('random')) {
    const random = createProvidedRandom();
    defineLazy(world, globalThis, { random: () => random });
    watch(random);
  }
  watchBuiltIns();
  takeSnapshots();
}

export default function start(host: Host): Guest {
  connect(host);
  const world = createWorld();
  const next = uncurry((function* (): Running<Answer | void> {})().next);
  let isInstalled = false;
  let job: Job;
  let running: Running<Answer>;
  let wasStopped = false;
  return {
    configure(request) {
      setStage(request);
      if (!isInstalled) install(world);
      isInstalled = true;
    },
    begin(json) {
      job = parse(json) as Job;
      running = runJob(job, world);
    },
    resume() {
      const { done, value } = next(running);
      if (!done) return '';
      wasStopped = job.kind === 'case' && limitPassed(value as Observation) !== undefined;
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
