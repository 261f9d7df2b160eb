import { chromium } from 'playwright-core';
import { findProgram } from './programs.js';

export const chromiumPath = findProgram('chromium', 'chromium-browser', 'google-chrome');

export function launchBrowser() {
  return chromium.launch({
    executablePath: chromiumPath,
    args: ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'],
  });
}
