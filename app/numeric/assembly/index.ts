// AssemblyScript kernels, without a runtime or allocation.
//
// A dense block is row-major f32. Its rows are `pitch` bytes apart (a multiple of 16) and their number is a
// multiple of 32, with zeros in the padding. Every kernel handles the items `from` … `to` of its work, and
// `slot` is memory that belongs to that range alone: scratch space, or its share of a sum.

export { clear, combine, extrapolate, innerProduct, scaleColumns } from './elementwise';
export { gram } from './gram';
export { hals } from './hals';
export { findCandidates, keepStrongest } from './neighbours';
export { pivoting } from './pivoting';
export { addProduct } from './product';
