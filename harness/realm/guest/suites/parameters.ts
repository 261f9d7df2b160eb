// Jest and vitest both decide what to hand a test by how its parameters are written.

/** The parameters of a function, as its text has them. */
function parametersOf(text: string): string[] {
  const [, bare] = /^(?:async\s+)?([\w$]+)\s*=>/.exec(text) ?? [];
  if (bare) return [bare];
  const parameters: string[] = [];
  let from = text.indexOf('(') + 1;
  for (let at = from, depth = 0; at < text.length && depth >= 0; at++) {
    const character = text.charAt(at);
    depth += Number('([{'.includes(character)) - Number(')]}'.includes(character));
    if (depth < 0 || (depth === 0 && character === ',')) {
      parameters.push(text.slice(from, at).trim());
      from = at + 1;
    }
  }
  return parameters;
}

/** Whether the parameter at `index` is Jest's `done`, where vitest would hand over a context or nothing. */
export function takesCallback(text: string, index: number): boolean {
  const name = parametersOf(text)[index] ?? '';
  if (index > 0) return name === 'done';
  return /^(done|cb|callback)$/.test(name) || (/^\w+$/.test(name) && new RegExp(`[^\\w$.]${name}\\(`).test(text));
}

/** The members that the parameter at `index` picks out of a context. */
export function membersAsked(text: string, index: number): string[] {
  const pattern = parametersOf(text)[index] ?? '';
  return pattern.startsWith('{') ? (pattern.match(/(?<=[{,]\s*)[\w$]+/g) ?? []) : [];
}
