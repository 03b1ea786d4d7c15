/** Compressed sparse rows, with each row's column indices ascending. */
export interface SparseMatrix {
  rows: number;
  columns: number;
  /** rows + 1 offsets into `indices` and `values`. */
  offsets: Int32Array;
  indices: Int32Array;
  values: Float32Array;
}
