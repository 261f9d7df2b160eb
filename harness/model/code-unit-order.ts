/** An order of texts that is the same on every machine, whatever its locale. */
export function codeUnitOrder(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}
