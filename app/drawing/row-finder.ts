/** From an id to its position in `ids`, or to −1. */
export function rowFinder(ids: Int32Array): (id: number) => number {
  const rows = new Int32Array(ids.reduce((largest, id) => Math.max(largest, id), 0) + 1).fill(-1);
  ids.forEach((id, row) => (rows[id] = row));
  return (id) => (id < rows.length ? rows[id] : -1);
}
