import type { Cli } from './command.js';

export function addSimilarityCommand(_cli: Cli): void {}
