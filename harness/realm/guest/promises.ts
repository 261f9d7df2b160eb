// Pausing for promise callbacks is a large part of a small case. So it begins only once there could be any.

let areExpected = false;

/** For the rest of the realm's life. */
export function expectPromises(): void {
  areExpected = true;
}

export function expectsPromises(): boolean {
  return areExpected;
}
