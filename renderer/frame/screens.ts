import {
  CalendarClock,
  ChartColumn,
  Download,
  Settings as Gear,
  Tags,
  TrendingUp,
  Files,
  Gauge,
  type IconNode,
  Lightbulb,
  ScrollText,
  Shapes,
  Users,
  Waypoints,
} from 'lucide';
import type { Component } from 'svelte';
import type { Screen } from '../../app/protocol/shell.ts';
import Clusters from '../clusters/Clusters.svelte';
import Documents from '../documents/Documents.svelte';
import Evaluate from '../evaluation/Evaluate.svelte';
import Export from '../exporting/Export.svelte';
import Chronology from '../findings/Chronology.svelte';
import Ledger from '../importing/Ledger.svelte';
import Landscape from '../landscape/Landscape.svelte';
import MapScreen from '../map/MapScreen.svelte';
import People from '../people/People.svelte';
import Predict from '../prediction/Predict.svelte';
import Review from '../review/Review.svelte';
import Settings from '../settings/Settings.svelte';
import Suggest from '../suggestion/Suggest.svelte';

export interface ScreenEntry {
  title: string;
  icon: IconNode;
  component: Component;
  /** It shows the reader itself. Beside any other screen, the frame opens one for `view.document`. */
  ownReader?: boolean;
  /** The shared filter does not apply to it. */
  unfiltered?: boolean;
}

export const SCREEN_TABLE: Partial<Record<Screen, ScreenEntry>> = {
  map: { title: 'Map', icon: Waypoints, component: MapScreen, ownReader: true },
  clusters: { title: 'Clusters', icon: Shapes, component: Clusters },
  landscape: { title: 'Landscape', icon: ChartColumn, component: Landscape },
  documents: { title: 'Documents', icon: Files, component: Documents, ownReader: true },
  people: { title: 'People', icon: Users, component: People },
  review: { title: 'Review', icon: Tags, component: Review, ownReader: true },
  chronology: { title: 'Chronology', icon: CalendarClock, component: Chronology, unfiltered: true },
  predict: { title: 'Predict', icon: TrendingUp, component: Predict },
  suggest: { title: 'Suggest', icon: Lightbulb, component: Suggest, unfiltered: true },
  evaluate: { title: 'Evaluate', icon: Gauge, component: Evaluate, unfiltered: true },
  export: { title: 'Export', icon: Download, component: Export },
  ledger: { title: 'Ledger', icon: ScrollText, component: Ledger, unfiltered: true },
  settings: { title: 'Settings', icon: Gear, component: Settings, unfiltered: true },
};
