export { showAction, showCall, showMember } from './show-call.js';
export { showArguments, showValue } from './show-value.js';
export { counted, cutText, isIdentifier } from './show-text.js';
