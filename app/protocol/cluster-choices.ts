/** An analyst's words for the choices of a clustering. */
export const CHOICE_NAMES: Partial<Record<string, string>> = {
  joint: 'Text and links (joint)',
  nmf: 'Text only (nmf)',
  symnmf: 'Links only (symnmf)',
  hierarchical: 'Tree (hierarchical)',
  laplacian: 'By people (laplacian)',
  documents: 'Documents',
  people: 'People',
  paper: 'The method as published',
  hals: 'HALS',
  pivoting: 'Block principal pivoting',
};
