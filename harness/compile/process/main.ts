// A compiler process: it answers one task at a time, until its parent leaves.
import { startupSnapshot } from 'node:v8';
import { messageOf } from '../../model/problem.js';
import { type TaskReply, type TaskRequest, tasks } from '../tasks.js';
import { warmUp } from './warm-up.js';

async function answer({ name, input }: TaskRequest): Promise<TaskReply> {
  try {
    return { kind: 'done', output: await tasks[name](input as never) };
  } catch (error) {
    if (error instanceof RangeError) return { kind: 'overflow' };
    return { kind: 'failed', message: (error instanceof Error && error.stack) || messageOf(error) };
  }
}

function serve(): void {
  process.on('message', (request: TaskRequest) => {
    void answer(request).then((reply) => process.send?.(reply, undefined, undefined, () => {}));
  });
}

if (startupSnapshot.isBuildingSnapshot()) {
  warmUp();
  startupSnapshot.setDeserializeMainFunction(serve);
} else serve();
