import { beforeEach } from 'vitest';

/** By the test's name, why it cannot run under Wine. */
const REASONS = {
  'a report prints to PDF and the map to PNG': 'needs Electron for Windows',
};

beforeEach(({ task, skip }) => {
  if (task.name in REASONS) skip(REASONS[task.name]);
});
