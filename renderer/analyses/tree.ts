import type { AnalysisView } from '../../app/protocol/analyses.ts';

const LONGEST_PROPOSAL = 60;

/** From the whole project down to this analysis. Empty if it is not among them. */
export function trailOf(analyses: AnalysisView[], id: number | null): AnalysisView[] {
  const analysis = analyses.find((other) => other.id === id);
  return analysis ? [...trailOf(analyses, analysis.parent), analysis] : [];
}

export function descendantsOf(analyses: AnalysisView[], id: number): AnalysisView[] {
  return analyses.filter(({ parent }) => trailOf(analyses, parent).some((above) => above.id === id));
}

/** The name, shortened, and numbered if an analysis has it already. */
export function freeName(analyses: AnalysisView[], wanted: string): string {
  const taken = new Set(analyses.map(({ name }) => name.toLowerCase()));
  const stem = Array.from(wanted).slice(0, LONGEST_PROPOSAL).join('').trim();
  let name = stem;
  for (let number = 2; taken.has(name.toLowerCase()); number += 1) name = `${stem} ${number}`;
  return name;
}
