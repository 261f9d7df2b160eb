import type { RealmRuntime } from '../runtime.js';
import type { BufferModule } from './buffer.js';
import { share } from './support/share.js';

type Chunks = AsyncIterable<string | Uint8Array>;

export default (runtime: RealmRuntime): object => {
  const { Buffer } = runtime.library<BufferModule>('buffer');

  async function buffer(stream: Chunks): Promise<Buffer> {
    const chunks: Buffer[] = [];
    for await (const chunk of stream) chunks.push(Buffer.from(chunk));
    return Buffer.concat(chunks);
  }
  const text = async (stream: Chunks): Promise<string> => (await buffer(stream)).toString();
  const json = async (stream: Chunks): Promise<unknown> => JSON.parse(await text(stream));
  return share(runtime, { buffer, text, json });
};
