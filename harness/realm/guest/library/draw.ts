import { createDraw } from '../../../model/draw.js';

export default (): typeof createDraw => createDraw;
