/**
 * Whether a text has a letter of any script. Compiling `\p{L}` takes longer than reading a small
 * file, so it is tried only on a text that is not ASCII.
 */
export function hasLetter(text: string): boolean {
  return /[a-z]/i.test(text) || (/[^\0-\x7f]/.test(text) && hasForeignLetter(text));
}

const hasForeignLetter = (text: string): boolean => /\p{L}/u.test(text);
