import { buffer } from 'node:stream/consumers';

export type ArchivedFile = [path: string, content: Uint8Array | string];

/** Zips the files. Their date is fixed, so that the same files give the same zip. */
export async function zipOf(files: ArchivedFile[], modeOf?: (path: string) => number): Promise<Buffer> {
  const { ZipFile } = await import('yazl');
  const zip = new ZipFile();
  const dated = { mtime: new Date(2000, 0), forceDosTimestamp: true };
  for (const [path, content] of files) zip.addBuffer(Buffer.from(content), path, { ...dated, mode: modeOf?.(path) });
  zip.end();
  return buffer(zip.outputStream);
}
