/** Builds the playground into dist/playground. */
