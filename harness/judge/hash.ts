/** Adds a 32-bit number to a hash. The hash is fast, and is not cryptographic. */
export function mix(hash: number, next: number): number {
  const mixed = Math.imul((Math.imul(hash, 0x85ebca6b) + 1) ^ next, 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
}

export function hashText(text: string): number {
  let hash = 1;
  for (let index = 0; index < text.length; index++) hash = mix(hash, text.charCodeAt(index));
  return hash;
}
