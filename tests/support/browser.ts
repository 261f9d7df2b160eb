import { chromium } from 'playwright-core';
import { findProgram } from './programs.js';

export const chromiumPath = findProgram('chromium', 'chromium-browser', 'google-chrome');

export const BROWSER_OPTIONS = {
  executablePath: chromiumPath,
  args: ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'],
};

export const launchBrowser = () => chromium.launch(BROWSER_OPTIONS);
