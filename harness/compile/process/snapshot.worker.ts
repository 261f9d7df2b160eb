// Makes the compiler's snapshot ahead of its first use, so that a container's image holds it. Usage: node <this file>
import { findSnapshot } from './start.js';

if (!(await findSnapshot()))
  console.error("The compiler's snapshot could not be made. Marking works, but starts slower.");
