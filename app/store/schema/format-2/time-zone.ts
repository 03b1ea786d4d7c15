export const TIME_ZONE_CHANGES = `
-- No row means UTC.
CREATE TABLE time_zone (id INTEGER PRIMARY KEY CHECK (id = 1), zone TEXT NOT NULL) STRICT;
`;
