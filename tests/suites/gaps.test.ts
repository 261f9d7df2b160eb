import { expect, test } from 'vitest';
import { findGaps } from '../../harness/compile/suite-gaps.js';
import { guessRunner } from '../../harness/course/guess-runner.js';

const filesOf = (texts: Record<string, string | object>) =>
  Object.entries(texts).map(([path, text]) => ({ path, text: typeof text === 'string' ? text : JSON.stringify(text) }));

const compilerOptions = { paths: { '@/*': ['./*'] } };
const settings = { compilerOptions, provide: [], support: [], packages: [], packageEntries: [] };

test.each([
  ["import { test } from 'node:test';", ['the module "node:test"']],
  ["import { serve } from '@/server';", ['the module "node:http"']],
  ["import fp from 'lodash/fp'; const _ = require('lodash');", ['the package "lodash"']],
  ["import './style.css';", ['the import "./style.css"']],
  ["before(() => {}); it('a', function () { this.skip(); });", ['mocha\'s "before"', 'mocha\'s "this.skip"']],
  ["it('a', () => document.body.append(<b />));", ['a DOM', 'JSX']],
  ["import assert from 'assert'; import { it } from 'vitest'; import type { X } from 'express';", []],
  ['const before = () => {}; before(); const f = (document) => document; typeof window;', []],
  ['class Timer { start() { this.timeout(1); } } let element: HTMLElement;', []],
])('%s has the gaps %j', (text, expected) => {
  const others = { 'server.ts': "import http from 'node:http';", 'style.css': '', 'unused.ts': "import 'node:net';" };
  const gaps = findGaps({ files: filesOf({ 'a.test.tsx': text, ...others }), suites: ['a.test.tsx'], settings });
  expect(gaps.map(({ what }) => what)).toEqual(expected);
});

test.each([
  [{ 'package.json': { scripts: { test: 'npm run unit', unit: 'mocha' }, devDependencies: { jest: '1' } } }, 'mocha'],
  [{ 'package.json': { scripts: { test: 'NODE_ENV=test node --import tsx --test' } } }, 'node'],
  [{ 'package.json': { scripts: { test: 'react-scripts test' }, devDependencies: { mocha: '1' } } }, 'jest'],
  [{ 'package.json': { devDependencies: { jest: '1' } } }, 'jest'],
  [{ 'package.json': '{ "scripts": null', '.mocharc.yml': '' }, 'mocha'],
  [{ 'a.test.js': "import { it } from 'node:test';" }, 'node'],
  [{ 'a.test.js': "jest.mock('./a');" }, 'jest'],
  [{ 'a.test.js': 'before(() => {});' }, 'mocha'],
  [{ 'a.test.js': 'list.before(1);' }, 'vitest'],
])('the runner of %j is %s', (files, runner) => {
  expect(guessRunner(filesOf(files), ['a.test.js'])).toBe(runner);
});
