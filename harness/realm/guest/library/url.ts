import { codedError } from '../node/errors.js';
import { pathOfFileUrl } from '../node/paths.js';
import type { RealmRuntime } from '../runtime.js';
import type { PathModule } from './path.js';
import { borrow, share, unsupported } from './support/share.js';
import type { UrlClasses } from './web-url.js';

/** Most files import this only for `fileURLToPath`, which does without the large library behind `URL`. */
export default (runtime: RealmRuntime): object => {
  const exports = {
    fileURLToPath(url: string | URL): string {
      if (String(url).startsWith('file://')) return pathOfFileUrl(String(url));
      throw codedError(TypeError, 'ERR_INVALID_URL_SCHEME', 'The URL must be of scheme file');
    },
    pathToFileURL(path: string): object {
      const absolute = runtime.library<PathModule>('path').resolve(path) + (/.\/$/.test(path) ? '/' : '');
      const { URL } = runtime.library<UrlClasses>('web-url');
      return new URL(`file://${absolute.replace(/[%?#\\]/g, encodeURIComponent)}`);
    },
    ...unsupported(runtime, 'url', 'parse format resolve domainToASCII domainToUnicode'),
  };
  return share(runtime, borrow(runtime, exports, 'web-url', ['URL', 'URLSearchParams']));
};
