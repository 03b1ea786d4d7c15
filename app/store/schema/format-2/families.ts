export const FAMILIES_CHANGES = `
-- FamilyEvidence, the same for all of a family. Null in a thread, and in a family that the sources name.
ALTER TABLE grouping ADD COLUMN inferred TEXT;
`;
