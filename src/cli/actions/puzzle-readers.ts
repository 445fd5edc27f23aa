/** Only these two readers, so that a puzzle never loads the code for maps. */
export { parseRooks, parseTimeGrid } from '../../formats/index.js';
