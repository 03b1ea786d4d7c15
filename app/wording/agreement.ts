import type { Agreement, BackendStatus } from '../protocol/prediction.ts';

function describeDifference([quantity, difference]: [string, number | null]): string {
  return `${quantity} ${difference === null ? 'not numbers' : difference.toExponential(1)}`;
}

/** How a GPU's test training went beside the processor's. */
export function describeAgreement({ agrees, tolerance, differences, failure }: Agreement): string {
  if (!differences) return `It could not finish a test training (${failure ?? 'no cause given'}).`;
  const found = Object.entries(differences).map(describeDifference).join(', ');
  const verdict = agrees ? 'agrees with' : 'differs from';
  return `A test training ${verdict} the processor's (relative differences: ${found}; allowed: ${tolerance.toExponential(0)}).`;
}

export function summariseAgreements(backends: BackendStatus[]): string {
  const verdicts = backends.flatMap(({ title, agreement, reason }) => {
    if (!agreement) return [];
    if (!agreement.agrees) return `${title} failed the comparison with the processor, and is not used.`;
    return `${title} passed the comparison with the processor${reason ? ', but in software: no GPU was tested' : ''}.`;
  });
  return verdicts.join(' ') || 'Neither CUDA nor WebGPU works here, so nothing was compared.';
}
