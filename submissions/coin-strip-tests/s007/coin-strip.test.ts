// Sample: empty.
import { it } from 'vitest';

it.todo('write the tests');
