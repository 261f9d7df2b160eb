// To run a file of yours outside Seedmark, with `prompt` and `random`: npx tsx --import ./.tools/globals.mjs <file>
import '../node_modules/seedmark/dist/lib/kit-globals.worker.js';
