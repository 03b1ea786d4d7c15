import type { IconNode } from 'lucide';

export interface MenuItem {
  label: string;
  run: () => unknown;
  icon?: IconNode;
  disabled?: boolean;
  danger?: boolean;
}

export interface Bar {
  label: string;
  value: number;
  /** What stands beside the bar; by default the value. */
  text?: string;
  colour?: string;
  open: () => void;
}

export interface Line {
  name: string;
  /** A point with `low` and `high` is drawn with that range. */
  points: { x: number; y: number; low?: number; high?: number }[];
  colour?: string;
  dashed?: boolean;
}
