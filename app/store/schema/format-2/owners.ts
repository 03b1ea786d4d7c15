/** Rows name spellings, so that a group outlives merges and imports. */
export const OWNERS_CHANGES = `
CREATE TABLE owner_parents (
  party INTEGER PRIMARY KEY REFERENCES parties ON DELETE CASCADE,
  parent INTEGER NOT NULL -- a party
) STRICT;
`;
