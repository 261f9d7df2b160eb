import { expect, test } from 'vitest';
import { runProgram } from '../support/sandbox.js';

// The realm pauses for promise callbacks only once code could have made one. Each of these has a new realm.
test.each([
  'Promise.resolve("late").then(console.log)',
  '(async () => { await 0; console.log("late"); })()',
  'await 0; setTimeout(console.log, 0, "late")',
  'queueMicrotask(() => console.log("late"))',
  'globalThis["queue" + "Microtask"](() => console.log("late"))',
  'import("./other").finally(() => console.log("late"))',
  'require("./other")',
  'require("node:fs").promises.readFile("absent").catch(() => console.log("late"))',
  'require("node:timers/promises").setTimeout(5).finally(() => console.log("late"))',
  'globalThis["Prom" + "ise"].resolve().finally(() => console.log("late"))',
  'eval("Prom" + "ise").reject().catch(() => console.log("late"))',
  'new Function("return Prom" + "ise")().resolve().finally(() => console.log("late"))',
])('the callback of %s runs', async (code) => {
  const other = code.startsWith('require("./') ? 'Promise.resolve("late").then(console.log);' : 'export {};';
  const { printed } = await runProgram({ 'main.ts': `${code};\nconsole.log("early");`, 'other.ts': other });
  expect(printed).toBe('early\nlate\n');
});
