// Answers every request of a tab from one site's files. Nothing is sent over a network.
import type { CDPSession } from 'playwright-core';
import type { Place } from '../../../model/problem.js';
import { contentOf, fileAt } from '../site.js';
import type { Site, SiteFile } from '../types.js';

/** The `test` domain is reserved, so no real site has this name. */
const OWN_URL = /https:\/\/case-\d+\.seedmark\.test\//g;

/** A worker would have a real clock, and sockets do not pass through this server. */
const POLICY = "worker-src 'none'; connect-src https: http: data: blob:";

const MOST_REFUSALS = 20;

export interface RefusedRequest {
  /** A path of the site, or the URL of another one. */
  address: string;
  isOutside: boolean;
  isScript: boolean;
}

interface Reply {
  responseCode: number;
  responseHeaders?: { name: string; value: string }[];
  body?: string;
}

function replyWith(file: SiteFile, isForScript: boolean): Reply {
  const { type, body } = contentOf(file, isForScript);
  const headers = { 'content-type': `${type}; charset=utf-8`, 'content-security-policy': POLICY };
  return {
    responseCode: 200,
    responseHeaders: Object.entries(headers).map(([name, value]) => ({ name, value })),
    body: body.toString('base64'),
  };
}

function pathOf(url: string): string {
  const path = url.replace(OWN_URL, '').replace(/[?#].*/s, '');
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

export function withoutOrigin(text: string): string {
  return text.replace(OWN_URL, '');
}

export class SiteServer {
  /** What the page has asked for in vain since `newVisit`. */
  refused: RefusedRequest[] = [];
  private site: Site = { entry: '', files: [] };
  private visits = 0;

  constructor(session: CDPSession) {
    session.on('Fetch.requestPaused', ({ requestId, request, resourceType }) => {
      const reply = this.replyTo(request.url, resourceType);
      const sent = reply
        ? session.send('Fetch.fulfillRequest', { requestId, ...reply })
        : session.send('Fetch.failRequest', { requestId, errorReason: 'InternetDisconnected' });
      // The page may have dropped the request by now.
      sent.catch(() => {});
    });
  }

  /** Gives the URL of the site's page. Each visit has a new origin, so it finds nothing that an earlier one stored. */
  newVisit(site: Site): string {
    this.site = site;
    this.refused = [];
    this.visits++;
    return this.origin + site.entry.split('/').map(encodeURIComponent).join('/');
  }

  /** The place in the source of the first frame of a stack that is in the page's own code. */
  placeOf(frames: { url: string; lineNumber: number }[]): Place | undefined {
    for (const { url, lineNumber } of frames) {
      const file = url.startsWith(this.origin) ? this.fileAt(url) : undefined;
      if (file && !file.isGiven) return { file: file.path, line: file.lines?.[lineNumber] ?? lineNumber + 1 };
    }
    return undefined;
  }

  syntaxErrorAt(url: string): string | undefined {
    return this.fileAt(url)?.syntaxError;
  }

  private get origin(): string {
    return `https://case-${this.visits}.seedmark.test/`;
  }

  private fileAt(url: string): SiteFile | undefined {
    return fileAt(this.site, pathOf(url));
  }

  private replyTo(url: string, type: string): Reply | undefined {
    const isOutside = !url.startsWith(this.origin);
    const file = isOutside ? undefined : this.fileAt(url);
    if (file) return replyWith(file, type === 'Script');
    if (this.refused.length < MOST_REFUSALS && !['Image', 'Font', 'Media', 'Other'].includes(type))
      this.refused.push({ address: isOutside ? url : pathOf(url), isOutside, isScript: type === 'Script' });
    // With this status, a link that leads nowhere leaves the page as it is.
    if (type === 'Document') return { responseCode: 204 };
    return isOutside ? undefined : { responseCode: 404, body: '' };
  }
}
