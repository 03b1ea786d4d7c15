// Format 1 kept a patent's facts among its table's other columns.

import type Database from 'better-sqlite3';
import {
  earliest,
  type FactColumn,
  factsIn,
  findFactColumn,
  itemsIn,
  plainDay,
} from '../../../query/patent-facts.ts';

const BATCH = 1000;

interface Stored {
  id: number;
  key: string;
  details: string;
  /** Of the file that it was kept from. */
  format: string | null;
}

export function fillPatentDetails(database: Database.Database): void {
  const select = database.prepare<[number], Stored>(
    `SELECT id, key, details, (SELECT format FROM ledger JOIN sources ON sources.id = source WHERE document = d.id) AS format
     FROM documents d JOIN bodies ON document = id WHERE kind = 'patent' AND id > ? ORDER BY id LIMIT ${BATCH}`,
  );
  const insert = database.prepare('INSERT INTO patent_details VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)');
  const update = database.prepare('UPDATE bodies SET details = ? WHERE document = ?');
  for (let batch = select.all(0); batch.length > 0; batch = select.all(batch[batch.length - 1].id)) {
    for (const { id, key, details, format } of batch) {
      const stored = JSON.parse(details) as { fields: Record<string, string> };
      const entries = Object.entries(stored.fields);
      const find = (fact: FactColumn): [string, string] | undefined =>
        entries[findFactColumn(Object.keys(stored.fields), fact)];
      // Day and month in any other spelling could be swapped, and only the whole table tells.
      const day = (fact: FactColumn): number | undefined =>
        earliest(itemsIn(find(fact)?.[1] ?? '').map(plainDay));
      const facts = factsIn(key, stored.fields, {
        priorityDate: day('priorityDate'),
        filingDate: day('filingDate'),
      });
      const office = /^(?:PatentsView|USPTO)/.test(format ?? '') ? 'US' : undefined;
      const description = find('description');
      const values = [
        ...[facts.priorityDate, facts.filingDate, facts.jurisdiction ?? office, facts.kind, facts.status],
        ...[facts.familySize, facts.citesCount, facts.citedByCount, JSON.stringify(facts.priorityNumbers)],
        facts.applicationNumber?.replace(/^(?=\d)/, office ?? ''),
      ];
      insert.run(id, ...values.map((value) => value ?? null), description?.[1] ?? '');
      if (!description) continue;
      const fields = Object.fromEntries(entries.filter((entry) => entry !== description));
      update.run(JSON.stringify({ ...stored, fields }), id);
    }
  }
}
