// A request as one line. Its jobs are set apart by tabs, which JSON never holds, so that only the realm parses them.
import { cpuLimitMs, type ModuleEntry, type Request, type Stage } from './protocol.js';

export interface PackedJob {
  stage: Stage<ModuleEntry>;
  json: string;
  cpuLimitMs: number;
}

export interface PackedRequest extends Omit<Request, 'batches'> {
  jobs: PackedJob[];
  hasCases: boolean;
}

interface Header extends Omit<PackedRequest, 'jobs'> {
  batches: { stage: Stage<ModuleEntry>; cpuLimitsMs: number[] }[];
}

export function requestLine({ batches, ...settings }: Request): string {
  const jobs = batches.flatMap((batch) => batch.jobs);
  const header: Header = {
    ...settings,
    hasCases: jobs.some(({ kind }) => kind === 'case' || kind === 'suite'),
    batches: batches.map((batch) => ({ stage: batch.stage, cpuLimitsMs: batch.jobs.map(cpuLimitMs) })),
  };
  return [header, ...jobs].map((part) => JSON.stringify(part)).join('\t');
}

export function readRequestLine(line: string): PackedRequest {
  const parts = line.split('\t');
  const { batches, ...settings } = JSON.parse(parts[0] ?? '') as Header;
  let next = 1;
  const jobs = batches.flatMap(({ stage, cpuLimitsMs }) =>
    cpuLimitsMs.map((limit) => ({ stage, json: parts[next++] ?? '', cpuLimitMs: limit })),
  );
  return { ...settings, jobs };
}
