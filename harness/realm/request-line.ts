// Writes a request as one line. Tabs, which never occur in this JSON, separate the jobs, so only the realm has to parse them.
import { type BatchConfig, cpuLimitMs, type ModuleEntry, type Request } from './protocol.js';

export interface PackedJob {
  config: BatchConfig<ModuleEntry>;
  json: string;
  cpuLimitMs: number;
}

export interface PackedRequest extends Omit<Request, 'batches'> {
  jobs: PackedJob[];
  hasCases: boolean;
  hasManySamples: boolean;
}

interface Header extends Omit<PackedRequest, 'jobs'> {
  batches: { config: BatchConfig<ModuleEntry>; cpuLimitsMs: number[] }[];
}

const MANY_SAMPLES = 10_000;

export function requestLine({ batches, ...settings }: Request): string {
  const jobs = batches.flatMap((batch) => batch.jobs);
  const header: Header = {
    ...settings,
    hasCases: jobs.some(({ kind }) => kind === 'case' || kind === 'suite'),
    hasManySamples: jobs.some((job) => job.kind === 'sample' && job.count >= MANY_SAMPLES),
    batches: batches.map((batch) => ({ config: batch.config, cpuLimitsMs: batch.jobs.map(cpuLimitMs) })),
  };
  return [header, ...jobs].map((part) => JSON.stringify(part)).join('\t');
}

export function readRequestLine(line: string): PackedRequest {
  const parts = line.split('\t');
  const { batches, ...settings } = JSON.parse(parts[0] ?? '') as Header;
  let next = 1;
  const jobs = batches.flatMap(({ config, cpuLimitsMs }) =>
    cpuLimitsMs.map((limit) => ({ config, json: parts[next++] ?? '', cpuLimitMs: limit })),
  );
  return { ...settings, jobs };
}
