import type { Comment, Destination, Session } from './platforms/platform.js';

export interface Placed {
  outcome: 'posted' | 'updated' | 'unchanged';
  url?: string;
}

/** Posts a comment, or updates the one of ours that starts with the same line. */
export async function placeComment(
  { api, thread, isOurs }: Session,
  destination: Destination,
  body: string,
  { skipUnchanged }: { skipUnchanged: boolean },
): Promise<Placed> {
  const { listPath, createPath, update } = await thread(destination);
  const marker = body.slice(0, body.indexOf('\n'));
  const find = async (): Promise<Comment | undefined> => {
    for await (const comment of api.list<Comment>(listPath)) {
      if (comment.body?.startsWith(marker) && (await isOurs(comment))) return comment;
    }
    return undefined;
  };

  const earlier = await find();
  if (!earlier) {
    const posted = await api.send({ method: 'POST', url: await createPath(), body: { body } }, find);
    return { outcome: 'posted', url: posted.html_url };
  }
  if (skipUnchanged && earlier.body?.trim() === body.trim()) return { outcome: 'unchanged', url: earlier.html_url };
  await api.send({ ...update(earlier.id), body: { body } });
  return { outcome: 'updated', url: earlier.html_url };
}
