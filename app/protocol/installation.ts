/** What Skein runs on here. */
export interface Installation {
  version: string;
  platform: string;
  node: string;
  sqlite: string;
  memoryBytes: number;
  /** The code path of the factorisations. */
  kernels: string;
  threads: number;
}
