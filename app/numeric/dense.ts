/** Row-major, unpadded. */
export interface DenseMatrix {
  rows: number;
  columns: number;
  values: Float32Array;
}
