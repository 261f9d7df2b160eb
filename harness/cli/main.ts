import { dropEarlyCompiler, startCompilerEarly } from '../model/compiler-process.js';

if (['precheck', 'grade'].includes(process.argv[2] ?? '')) startCompilerEarly();
try {
  await import('./parse-and-run.js');
} finally {
  dropEarlyCompiler();
}
