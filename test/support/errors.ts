import { GridmovesError } from 'gridmoves';

/** The `GridmovesError` that `action` throws. Anything else fails the test. */
export function errorOf(action: () => unknown) {
  try {
    action();
  } catch (error) {
    if (error instanceof GridmovesError) return error;
    throw error;
  }
  throw new Error('Expected a GridmovesError, but nothing was thrown');
}
