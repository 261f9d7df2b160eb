import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { join, relative, sep } from 'node:path';
import { gzipSync } from 'node:zlib';
import { builtFile } from './built-file.js';
import { codeUnitOrder } from '../model/code-unit-order.js';
import { seedmarkManifest, seedmarkVersion } from './version.js';

/** A tarball for npm. A package.json beside it depends on it as `file:<fileName>`. */
export interface PackedSeedmark {
  fileName: string;
  bytes: Uint8Array;
}

/** Who gets the copy. */
type Holder = 'course' | 'autograder' | 'kit';

/** The site, and the example course of `init`, which holds a reference. */
const FOR_COURSES = ['dist/lib/site.js', 'dist/site/', 'dist/assets/site/', 'dist/assets/authoring/course/'];

/** Every other package serves only staff, and is loaded on first use. TypeScript itself is inside `dist/compiler/`. */
const KIT_PACKAGES = ['expect-type', 'nanotar', 'yargs', 'yauzl'];

const CONTENTS: Record<Holder, { leftOut: string[]; installs(name: string): boolean }> = {
  course: { leftOut: [], installs: () => true },
  autograder: { leftOut: FOR_COURSES, installs: (name) => name !== 'libsql' },
  kit: { leftOut: [...FOR_COURSES, 'dist/types/'], installs: (name) => KIT_PACKAGES.includes(name) },
};

/** This very installation, packed as built, so that installing it runs no script. The same files give the same bytes. */
export async function packSeedmark(holder: Holder): Promise<PackedSeedmark> {
  const { leftOut, installs } = CONTENTS[holder];
  const { createTar } = await import('nanotar');
  const root = builtFile('..');
  const { scripts: _scripts, devDependencies: _devDependencies, ...whole } = seedmarkManifest;
  const kept = Object.entries(whole.dependencies).filter(([name]) => installs(name));
  const manifest = { ...whole, dependencies: Object.fromEntries(kept) };
  const built = (await readdir(join(root, 'dist'), { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .map((entry) => relative(root, join(entry.parentPath, entry.name)).replaceAll(sep, '/'));
  const paths = ['LICENSE', manifest.bin.seedmark, ...built].filter(
    (path) => existsSync(join(root, path)) && !leftOut.some((start) => path.startsWith(start)),
  );
  const files = await Promise.all(
    paths.sort(codeUnitOrder).map(async (path) => ({
      name: `package/${path}`,
      data: await readFile(join(root, path)),
      attrs: { mode: path === manifest.bin.seedmark ? '755' : '644' },
    })),
  );
  const manifestFile = { name: 'package/package.json', data: `${JSON.stringify(manifest, null, 2)}\n` };
  const tar = createTar([manifestFile, ...files], { attrs: { mode: '644', mtime: Date.UTC(2000, 0) } });
  // nanotar leaves out the two empty blocks that end an archive, where its padding happens to be short.
  const bytes = gzipSync(Buffer.concat([tar, Buffer.alloc(1024)]));
  // A lock file records the checksum under the file's name, and npm refuses other bytes under that name.
  const digest = createHash('sha256').update(bytes).digest('hex').slice(0, 8);
  return { fileName: `seedmark-${seedmarkVersion}-${digest}.tgz`, bytes };
}
