/** Party ids are never used again, so a refusal whose party has gone matches nobody. */
export const MERGES_CHANGES = `
CREATE TABLE merge_refusals (
  first INTEGER NOT NULL,
  second INTEGER NOT NULL,
  PRIMARY KEY (first, second)
) STRICT, WITHOUT ROWID;

-- Format 1 showed control characters as part of a name.
WITH RECURSIVE cleaned (id, name, code) AS (
  SELECT id, name, 1 FROM people WHERE NOT renamed AND name GLOB '*[' || char(1, 45, 31, 127, 45, 159) || ']*'
  UNION ALL
  SELECT id, replace(name, char(code), ' '), iif(code = 31, 127, code + 1) FROM cleaned WHERE code < 160
)
UPDATE people SET name = coalesce(nullif(trim(cleaned.name), ''), address)
FROM cleaned WHERE cleaned.id = people.id AND code = 160;
`;
