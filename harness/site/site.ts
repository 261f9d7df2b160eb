// The parts of a running site, which every route is given.
import { cacheFolder } from '../batch/locations.js';
import type { Course } from '../course/read-course.js';
import { CachedEngine } from '../engine/cache/cached-engine.js';
import { openStore } from '../engine/cache/store.js';
import type { Engine } from '../engine/engine.js';
import type { LocalEngine } from '../engine/local-engine.js';
import { Appeals } from './appeals.js';
import { Attempts } from './attempts.js';
import { Catalog } from './catalog.js';
import { Checks } from './checks.js';
import type { Database } from './database.js';
import { Drafts } from './drafts.js';
import { FairQueue } from './fair-queue.js';
import { Marks } from './marks.js';
import { People } from './people.js';
import { RateLimit } from './rate-limit.js';
import { prepareToServe } from './served-assignment.js';
import { Changes } from './staff/changes.js';
import { Decisions } from './staff/decisions.js';
import { WorkBuilder } from './work.js';

export interface SiteBasics {
  /** The address that people use, without a path. */
  url: string;
  database: Database;
  /** This machine's compilers and sandboxes. */
  local: LocalEngine;
  /** What marks: the local engine, or the workers of a queue. */
  engine: Engine;
  /** It is aborted when the site stops. */
  stopping: AbortSignal;
  /** Tells whoever runs the site. Never give it a token. */
  log(text: string): void;
}

export interface Site extends SiteBasics {
  people: People;
  catalog: Catalog;
  attempts: Attempts;
  drafts: Drafts;
  appeals: Appeals;
  queue: FairQueue;
  rateLimit: RateLimit;
  works: WorkBuilder;
  checks: Checks;
  marks: Marks;
  changes: Changes;
}

export function assembleSite(course: Course, basics: SiteBasics): Site {
  const { database, local, engine, log } = basics;
  const people = new People(database);
  const attempts = new Attempts(database);
  const drafts = new Drafts(database);
  // Only plans are cached. The database keeps the results.
  const planner = new CachedEngine(local, openStore(cacheFolder(course.dir)));
  const catalog: Catalog = new Catalog(course, {
    database,
    people,
    prepare: (assignment) => prepareToServe(assignment, planner, local),
    onLoaded: (name) => marks.changed(name),
    onProblem: log,
  });
  const changes = new Changes(database);
  const marks = new Marks(catalog, people, attempts, new Decisions(changes));
  const queue = new FairQueue(engine.concurrency);
  const works = new WorkBuilder(local.pools.compiler, attempts, drafts);
  const parts = { ...basics, people, catalog, attempts, drafts, appeals: new Appeals(database), queue, works, marks };
  return { ...parts, changes, checks: new Checks(parts), rateLimit: new RateLimit() };
}
