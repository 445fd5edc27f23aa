import { unexpected } from '../../model/errors.js';
import { type Fields, isRecord, keyPath, readList } from '../../model/read/values.js';

/** Custom properties. Those that are inherited are looked up, as copies could fill the heap. */
export class Properties {
  constructor(
    readonly own: ReadonlyMap<string, unknown> = new Map(),
    readonly inherited?: Properties,
  ) {}

  get(name: string): unknown {
    return this.own.get(name) ?? this.inherited?.get(name);
  }

  names(): string[] {
    return [...(this.inherited?.names() ?? []), ...this.own.keys()];
  }
}

export const NO_PROPERTIES = /* @__PURE__ */ new Properties();

export const isOn = (value: unknown): boolean =>
  typeof value !== 'object' && /^(?:true|yes|1)$/i.test(String(value));
export const isOff = (value: unknown): boolean =>
  typeof value !== 'object' && /^(?:false|no|0)$/i.test(String(value));

export function readObject(value: unknown, path: string): Fields {
  if (!isRecord(value)) throw unexpected(path, 'an object', value);
  return value;
}

/** A list of `{ name, value }` or, before Tiled 1.2, an object. Members of a class get `a.b`. */
export function readProperties(
  value: unknown,
  path: string,
  inherited = NO_PROPERTIES,
): Properties {
  if (value === undefined || value === null) return inherited;
  const own = new Map<string, unknown>();
  const add = (name: string, item: unknown): void => {
    if (!isRecord(item)) own.set(name, item);
    else for (const [key, member] of Object.entries(item)) add(keyPath(name, key), member);
  };
  if (isRecord(value)) add('', value);
  else
    readList(value, path).forEach((entry, i) => {
      const { name, value: item } = readObject(entry, `${path}[${i}]`);
      if (typeof name !== 'string') throw unexpected(`${path}[${i}].name`, 'text', name);
      add(name, item);
    });
  return new Properties(own, inherited);
}

/** Each name and value once, however many of these inherit it. */
export function propertyEntries(all: readonly Properties[]): [string, unknown][] {
  const distinct = new Set(all);
  for (const { inherited } of distinct) if (inherited) distinct.add(inherited);
  const maps = new Set([...distinct].map(({ own }) => own));
  return [...maps].flatMap((own) => [...own]);
}
