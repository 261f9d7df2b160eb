// Puts text into a kit's README as code, whatever characters it holds.

function fenceFor(text: string, least: number): string {
  return '`'.repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));
}

export function codeSpan(text: string): string {
  const [fence, pad] = [fenceFor(text, 1), /^[` ]|[` ]$|^$/.test(text) ? ' ' : ''];
  return fence + pad + text.replaceAll('|', '\\|') + pad + fence;
}

export function codeBlock(text: string, language = 'text'): string {
  return `${fenceFor(text, 3)}${language}\n${text.replace(/\n$/, '')}\n${fenceFor(text, 3)}`;
}
