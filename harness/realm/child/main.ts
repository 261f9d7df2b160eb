// The sandbox's process. It serves one submission, and ends when its input does.
import type { Reply } from '../protocol.js';
import { readRequestLine } from '../request-line.js';
import { loadGuest } from './bundles.js';
import { receive, receiveBytes, send } from '../../isolate/channel.js';
import { freezeBuiltIns } from './harden.js';
import { serve } from './serve.js';

async function main(): Promise<void> {
  const codeCache = loadGuest(receiveBytes());
  freezeBuiltIns();
  send([JSON.stringify({ kind: 'ready', codeCache } satisfies Reply)]);
  for (;;) await serve(readRequestLine(receive()));
}

main().catch((error: unknown) => {
  console.error(error);
  process.exit(1);
});
