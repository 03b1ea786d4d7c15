/** Held outside the rows of the ledger, which come and go as it changes. */
export const sourceDialog = $state<{ open?: { source: string; action: 'reread' | 'takeOut' } }>({});
