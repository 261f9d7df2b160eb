// The sandbox's process. It serves one submission, and ends when its input does.
import type { Reply, Request } from '../protocol.js';
import { receive, send } from './channel.js';
import { freezeBuiltIns } from './harden.js';
import { serve } from './serve.js';

async function main(): Promise<void> {
  freezeBuiltIns();
  send([JSON.stringify({ kind: 'ready' } satisfies Reply)]);
  for (;;) await serve(JSON.parse(receive()) as Request);
}

main().catch((error: unknown) => {
  console.error(error);
  process.exit(1);
});
