export { writeAutograderZip, type AutograderZipOptions } from './autograder-zip.js';
export { POST_PLATFORMS, type Delivery, type PostOptions } from './options.js';
export { post } from './post.js';
