export const WORK_CHANGES = `
-- Who and when. Null on work from format 1.
ALTER TABLE labels ADD COLUMN made_by TEXT;
ALTER TABLE labels ADD COLUMN made_at TEXT;
ALTER TABLE tags ADD COLUMN made_by TEXT;
ALTER TABLE tags ADD COLUMN made_at TEXT;
ALTER TABLE notes ADD COLUMN made_by TEXT;
ALTER TABLE notes ADD COLUMN made_at TEXT;
`;
