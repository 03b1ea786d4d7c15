import type { IconNode } from 'lucide';
import type { Component } from 'svelte';
import type { Screen } from '../../app/protocol/shell.ts';

export interface ScreenEntry {
  title: string;
  icon: IconNode;
  component: Component;
  /** It shows the reader itself. Beside any other screen, the frame opens one for `view.document`. */
  ownReader?: boolean;
  /** The shared filter does not apply to it. */
  unfiltered?: boolean;
}

export const SCREEN_TABLE: Partial<Record<Screen, ScreenEntry>> = {};
