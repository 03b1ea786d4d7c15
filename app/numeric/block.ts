import { type DenseMatrix, zeros } from './dense.ts';
import type { KernelName } from './kernels.ts';
import type { Workspace } from './workspace.ts';

const TILE_ROWS = 32;
const LANES = 4;
const MIN_CHUNK_ROWS = 512;
const MAX_CHUNKS = 48;

function roundUp(value: number, step: number): number {
  return Math.ceil(value / step) * step;
}

/** A tall dense matrix in a workspace, padded as the kernels need it. It starts as zeros. */
export class Block {
  readonly workspace: Workspace;
  readonly rows: number;
  readonly columns: number;
  /** Values from one row to the next. */
  readonly stride: number;
  readonly address: number;

  constructor(workspace: Workspace, rows: number, columns: number) {
    this.workspace = workspace;
    this.rows = rows;
    this.columns = columns;
    this.stride = roundUp(columns, LANES);
    this.address = workspace.allocate(roundUp(rows, TILE_ROWS) * this.pitch);
    this.clear();
  }

  static from(workspace: Workspace, matrix: DenseMatrix): Block {
    return new Block(workspace, matrix.rows, matrix.columns).write(matrix);
  }

  /** Bytes from one row to the next. */
  get pitch(): number {
    return 4 * this.stride;
  }

  /** A live view, with rows `stride` apart. */
  get values(): Float32Array {
    return new Float32Array(this.workspace.buffer, this.address, this.rows * this.stride);
  }

  write({ values: source }: DenseMatrix): this {
    const { rows, columns, stride, values } = this;
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++)
        values[row * stride + column] = source[row * columns + column];
    }
    return this;
  }

  /** Sets each row's given column to 1, unless that is −1. */
  mark(columns: Int32Array): this {
    const { rows, stride, values } = this;
    for (let row = 0; row < rows; row++) if (columns[row] >= 0) values[row * stride + columns[row]] = 1;
    return this;
  }

  read(): DenseMatrix {
    const { rows, columns, stride, values } = this;
    const matrix = zeros(rows, columns);
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++)
        matrix.values[row * columns + column] = values[row * stride + column];
    }
    return matrix;
  }

  copy(): Block {
    const copy = new Block(this.workspace, this.rows, this.columns);
    copy.combine(1, this);
    return copy;
  }

  clear(): void {
    this.run('clear', 0, this.address);
  }

  /** this = a · A + b · B */
  combine(a: number, A: Block, b = 0, B = A): void {
    this.run('combine', 0, this.address, a, A.address, b, B.address);
  }

  /** Moves on from `previous` by `momentum` times the last step, staying non-negative; `previous` gets the old values. */
  extrapolate(previous: Block, momentum: number): void {
    this.run('extrapolate', 0, this.address, previous.address, momentum);
  }

  scaleColumns(scales: ArrayLike<number>): void {
    using _scope = this.workspace.scope();
    const row = new Float32Array(this.stride);
    row.set(scales);
    this.run('scaleColumns', 0, this.address, this.workspace.store(row));
  }

  /** Gives each column unit length, unless it is zero, and returns the lengths that they had. */
  normaliseColumns(): Float64Array {
    const lengths = this.columnProducts(this).map(Math.sqrt);
    this.scaleColumns(lengths.map((length) => (length > 0 ? 1 / length : 0)));
    return lengths;
  }

  /** The diagonal of thisᵀ · other. */
  columnProducts(other: Block): Float64Array {
    return this.sum('innerProduct', this.stride, this.address, other.address).subarray(0, this.columns);
  }

  innerProduct(other: Block): number {
    return this.columnProducts(other).reduce((sum, value) => sum + value, 0);
  }

  /** thisᵀ · this, columns × columns. */
  gram(): Float64Array {
    const { columns, stride } = this;
    const upper = this.sum('gram', stride * stride, this.address);
    const gram = new Float64Array(columns * columns);
    for (let row = 0; row < columns; row++) {
      for (let column = row; column < columns; column++) {
        gram[row * columns + column] = gram[column * columns + row] = upper[row * stride + column];
      }
    }
    return gram;
  }

  /** Runs a kernel over the rows, and returns the slots of all chunks, which last until the next allocation. */
  run(name: KernelName, slotBytes: number, ...parameters: number[]): Float64Array {
    const { workspace } = this;
    using _scope = workspace.scope();
    const items = roundUp(this.rows, TILE_ROWS);
    const grain = Math.max(MIN_CHUNK_ROWS, roundUp(items / MAX_CHUNKS, TILE_ROWS));
    const bytes = Math.ceil(items / grain) * slotBytes;
    const slots = workspace.allocate(bytes);
    workspace.run(name, { items, grain, slots, slotBytes }, this.pitch, ...parameters);
    return new Float64Array(workspace.buffer, slots, bytes / 8);
  }

  /** Adds up the chunks' shares in their order, whichever thread made them. */
  private sum(name: KernelName, length: number, ...parameters: number[]): Float64Array {
    const shares = this.run(name, 8 * length, ...parameters);
    const sums = new Float64Array(length);
    for (let start = 0; start < shares.length; start += length) {
      for (let index = 0; index < length; index++) sums[index] += shares[start + index];
    }
    return sums;
  }
}
