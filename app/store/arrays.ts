import type { Project } from './project.ts';

const TYPED = { Uint8Array, Uint16Array, Int32Array, Float32Array, Float64Array };
type TypedName = keyof typeof TYPED;

export type StoredArray = Uint8Array | Uint16Array | Int32Array | Float32Array | Float64Array | string[];

/** Small, so that an array that grows or changes in a few places is mostly left as it is. */
const PART_BYTES = 1 << 18;

const SAVE_PART = `INSERT INTO arrays VALUES (?, ?, ?, ?, ifnull(?, x''))
  ON CONFLICT DO UPDATE SET type = excluded.type, data = excluded.data WHERE type != excluded.type OR data != excluded.data`;

/** Replaces all that `owner`, such as `run 3`, has. Only the parts that differ are written. */
export function saveArrays(
  project: Project,
  owner: string,
  arrays: Record<string, StoredArray>,
  partBytes = PART_BYTES,
): void {
  project.write([], () => {
    project.run(
      'DELETE FROM arrays WHERE owner = ? AND name NOT IN (SELECT value FROM json_each(?))',
      owner,
      JSON.stringify(Object.keys(arrays)),
    );
    for (const [name, array] of Object.entries(arrays)) {
      const [type, bytes] = Array.isArray(array)
        ? ['JSON', Buffer.from(JSON.stringify(array))]
        : [array[Symbol.toStringTag], Buffer.from(array.buffer, array.byteOffset, array.byteLength)];
      const parts = Math.max(1, Math.ceil(bytes.length / partBytes));
      project.run('DELETE FROM arrays WHERE owner = ? AND name = ? AND part >= ?', owner, name, parts);
      for (let part = 0; part < parts; part++)
        project.run(
          SAVE_PART,
          owner,
          name,
          part,
          type,
          bytes.subarray(part * partBytes, (part + 1) * partBytes),
        );
    }
  });
}

export function hasArrays(project: Project, owner: string): boolean {
  return project.value('SELECT 1 FROM arrays WHERE owner = ?', owner) !== undefined;
}

/** Replaces all that `to` has. */
export function copyArrays(project: Project, from: string, to: string): void {
  project.run('DELETE FROM arrays WHERE owner = ?', to);
  project.run('INSERT INTO arrays SELECT ?, name, part, type, data FROM arrays WHERE owner = ?', to, from);
}

/** All that `owner` has, or only `names`. Undefined where it has nothing. */
export function loadArrays<Arrays extends Record<keyof Arrays, StoredArray>>(
  project: Project,
  owner: string,
  names?: readonly (keyof Arrays)[],
): Arrays | undefined {
  return project.read(() => {
    const stored = project.rows<{ name: string; type: TypedName | 'JSON'; size: number }>(
      'SELECT name, type, sum(length(data)) AS size FROM arrays WHERE owner = ? GROUP BY name',
      owner,
    );
    if (stored.length === 0) return undefined;
    const entries = stored
      .filter(({ name }) => names?.includes(name as keyof Arrays) ?? true)
      .map(({ name, type, size }) => {
        const buffer = readParts(project, owner, name, size);
        return [
          name,
          type === 'JSON' ? JSON.parse(Buffer.from(buffer).toString()) : new TYPED[type](buffer),
        ] as const;
      });
    return Object.fromEntries(entries) as Arrays;
  });
}

/** A stretch of one `Float32Array`, read without the rest of it; `end` is not included. */
export function loadFloats(
  project: Project,
  owner: string,
  name: string,
  start: number,
  end: number,
): Float32Array {
  const pieces = project.column<Buffer>(
    `WITH parts AS (
       SELECT part, length(data) AS size, sum(length(data)) OVER (ORDER BY part) - length(data) AS first
       FROM arrays WHERE owner = @owner AND name = @name)
     SELECT (SELECT substr(data, max(@start - first, 0) + 1, @end - max(@start, first))
       FROM arrays WHERE owner = @owner AND name = @name AND part = parts.part)
     FROM parts WHERE first < @end AND first + size > @start ORDER BY part`,
    { owner, name, start: start * Float32Array.BYTES_PER_ELEMENT, end: end * Float32Array.BYTES_PER_ELEMENT },
  );
  return new Float32Array(new Uint8Array(Buffer.concat(pieces)).buffer);
}

const OUTLINE = 'outline';

/** Plain data with typed arrays anywhere in it: those by number, each once, and an outline in JSON of the rest. */
export function saveStructure(project: Project, owner: string, value: unknown): void {
  const arrays: StoredArray[] = [];
  const outline = JSON.stringify(value, (_, member: unknown) => {
    if (!ArrayBuffer.isView(member)) return member;
    const known = arrays.indexOf(member as StoredArray);
    return { $array: known < 0 ? arrays.push(member as StoredArray) - 1 : known };
  });
  saveArrays(project, owner, { ...Object.fromEntries(arrays.entries()), [OUTLINE]: [outline] });
}

/** Undefined where `owner` has nothing. */
export function loadStructure(project: Project, owner: string): unknown {
  const arrays = loadArrays<Record<string, StoredArray>>(project, owner);
  if (!arrays) return undefined;
  return JSON.parse((arrays[OUTLINE] as string[])[0], (_, member: { $array?: number } | null) =>
    member?.$array === undefined ? member : arrays[member.$array],
  );
}

function readParts(project: Project, owner: string, name: string, size: number): ArrayBuffer {
  const readPart = (part: number): Buffer<ArrayBuffer> => {
    const sql = 'SELECT data FROM arrays WHERE owner = ? AND name = ? AND part = ?';
    const data = project.value<Buffer<ArrayBuffer>>(sql, owner, name, part);
    if (!data) throw new Error(`The array ${name} of ${owner} lacks a part.`);
    return data;
  };
  const first = readPart(0);
  if (first.length === size && first.buffer.byteLength === size) return first.buffer;
  const bytes = new Uint8Array(size);
  for (let part = 0, filled = 0; filled < size; part++) {
    const data = part === 0 ? first : readPart(part);
    bytes.set(data, filled);
    filled += data.length;
  }
  return bytes.buffer;
}
