/** YAML as plain values, with the place of each. */
import { type Document, isNode, isScalar, parseDocument, visit } from 'yaml';
import { type Fields, isRecord } from '../../model/read/values.js';
import { quote, shorten } from '../../model/text.js';
import type { Input } from '../input.js';

/** The parser reads about a megabyte a second. */
const LONGEST = 2 * 2 ** 20;

/** Hands the file's keys to `read`, whose errors are then given their line and column. */
export function readYaml<T>(input: Input, read: (fields: Fields) => T): T {
  if (input.text.length > LONGEST)
    throw input.tooLarge(0, 'the file is above the limit of 2 MB for YAML');
  const document = parse(input);
  const value = valueOf(input, document);
  if (!isRecord(value))
    throw input.expected(input.start, 'YAML with keys, such as "image:" or "map:"');
  return input.placing(
    (path) => offsetOf(document, path),
    () => read(value),
  );
}

function parse(input: Input): Document {
  const tooDeep = /[[{](?:[^\]}[{]{0,100}[[{]){64}|(?:- ){64}|^ {1000}/m.exec(input.text);
  if (tooDeep) throw input.tooDeep(tooDeep.index);
  // OpenCV writes a directive of its own. The library's test for repeated keys takes quadratic time.
  const text = input.text.replace(/^%YAML:/, '#YAML:');
  const document = parseDocument(text, {
    uniqueKeys: false,
    prettyErrors: false,
    logLevel: 'error',
  });
  const [error] = document.errors;
  if (error)
    throw input.error(error.pos[0], `this YAML is damaged: ${shorten(error.message, 100)}`);
  visit(document, {
    Map(_, { items }) {
      const seen = new Set<unknown>();
      for (const { key } of items) {
        if (!isScalar(key)) continue;
        if (seen.has(key.value))
          throw input.error(
            key.range![0],
            `the key ${quote(String(key.value))} appears twice; keep one`,
          );
        seen.add(key.value);
      }
    },
  });
  return document;
}

function valueOf(input: Input, document: Document): unknown {
  try {
    return document.toJS();
  } catch {
    throw input.error(input.start, 'this YAML has an alias with no anchor, or too many aliases');
  }
}

/** The start of the last value that exists on a path. */
function offsetOf(document: Document, path: string): number {
  for (const steps = path.match(/[^.[\]]+/g) ?? []; steps.length > 0; steps.pop()) {
    const node = document.getIn(steps, true);
    if (isNode(node) && node.range) return node.range[0];
  }
  return 0;
}
