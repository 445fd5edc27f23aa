/** Outlines in a box of 24 by 24, for the canvas and for the icons alike. */
export const ROOK_SHAPE =
  'M6 3.5h3v2h1.5v-2h3v2H15v-2h3V8l-2.2 2v6l2.7 2.2v2.3h-13v-2.3L8.2 16v-6L6 8z';
