const hasTag =
  (tag: RegExp) =>
  (value: unknown): boolean =>
    Object(value) === value && tag.test(Object.prototype.toString.call(value).slice('[object '.length, -1));

const NAMED_BY_TAG = `Date RegExp Map Set WeakMap WeakSet Promise ArrayBuffer SharedArrayBuffer DataView Int8Array
  Uint8Array Uint8ClampedArray Int16Array Uint16Array Int32Array Uint32Array Float32Array Float64Array BigInt64Array
  BigUint64Array`.split(/\s+/);
const BOXES = ['Number', 'String', 'Boolean', 'BigInt', 'Symbol'];

/** `util.types`. */
export const types = {
  ...Object.fromEntries(NAMED_BY_TAG.map((tag) => [`is${tag}`, hasTag(new RegExp(`^${tag}$`))])),
  ...Object.fromEntries(BOXES.map((tag) => [`is${tag}Object`, hasTag(new RegExp(`^${tag}$`))])),
  isBoxedPrimitive: hasTag(new RegExp(`^(${BOXES.join('|')})$`)),
  isNativeError: hasTag(/^Error$/),
  isAnyArrayBuffer: hasTag(/^(Shared)?ArrayBuffer$/),
  isArrayBufferView: ArrayBuffer.isView,
  isTypedArray: (value: unknown) => ArrayBuffer.isView(value) && !(value instanceof DataView),
  isAsyncFunction: hasTag(/^Async(Generator)?Function$/),
  isGeneratorFunction: hasTag(/^(Async)?GeneratorFunction$/),
  isGeneratorObject: hasTag(/^(Async)?Generator$/),
  isArgumentsObject: hasTag(/^Arguments$/),
  isMapIterator: hasTag(/^Map Iterator$/),
  isSetIterator: hasTag(/^Set Iterator$/),
};
