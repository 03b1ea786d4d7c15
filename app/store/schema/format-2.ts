/** What format 2 changes in format 1. */
export const FORMAT_2 = `
`;
