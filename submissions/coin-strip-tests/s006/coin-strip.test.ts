// Sample: always fails, in the hope of catching every bug.
import { expect, it } from 'vitest';

it('finds a bug', () => expect(true).toBe(false));
