import { expect, test } from 'vitest';
import { splitElements } from '../../../../app/corpus/claims/elements.ts';
import { claimTree, numberedClaims } from '../../../../app/corpus/claims/tree.ts';

const PARTS = ['a vat (12) with a lid', 'a screw mounted in the vat', 'a two-speed motor turning the screw'];
const [A, B, C] = PARTS;
const ONE_LINE = `1. A cider press comprising: ${A}; ${B}; and ${C}, wherein the lid is oak.`;
const END = `${C}, wherein the lid is oak.`;

const LAYOUTS = {
  semicolons: ONE_LINE,
  'no colon': `A cider press comprising ${A}; ${B}; and ${END}`,
  commas: `A cider press comprising ${A}, ${B}, and ${END}`,
  letters: `Claim 1: A cider press, comprising: (a) ${A}, (b) ${B}, and (c) ${END}`,
  'bare letters': `A cider press comprising (a) ${A} (b) ${B} (c) ${END}`,
  'lettered lines': `1. A cider press comprising:\r\n  a. ${A}\r\n  b. ${B}\r\n  c. ${END}\r\n`,
  'numbered lines': `What is claimed is:\n1. A cider press comprising:\n1) ${A};\n2) ${B}; and\n3) ${END}`,
  'dashes in one line': `A cider press comprising: - ${A} - ${B} - ${END}`,
  'half brackets': `A cider press comprising: a) ${A} b) ${B} c) ${END}`,
  'decimal numbers': `1. A cider press comprising:\n1.1 ${A}\n1.2 ${B}\n1.3 ${END}`,
  numerals: `A cider press comprising:\n(i) ${A};\n(ii) ${B};\n(iii) ${END}`,
  bullets: `A cider press comprising\n• ${A}\n• ${B}\n• ${END}`,
  dashes: `A cider press comprising:\n- ${A}\n- a screw mounted\n  in the vat\n- ${END}`,
  'plain lines': `1. (Original) A cider press comprising:\n${A}\n${B}\n${END}`,
};
const ELEMENTS = ['A cider press comprising', ...PARTS, 'wherein the lid is oak'];

test.each(Object.entries(LAYOUTS))('a claim typed with %s has the same elements', (_, text) => {
  expect(splitElements(text).map((element) => element.replace(',', ''))).toEqual(ELEMENTS);
  expect(numberedClaims(text).length).toBeLessThan(2);
});

test('hard wraps at any width change nothing', () => {
  for (const text of [ONE_LINE, LAYOUTS.commas, LAYOUTS.letters])
    for (let width = 12; width < 100; width++) {
      const wrapped = text.replace(new RegExp(`(.{1,${width}})(?: |(?<=-)|$)`, 'g'), '$1\n');
      expect(splitElements(wrapped), wrapped).toEqual(splitElements(text));
    }
});

test('a list within a part, a ratio and a reference to steps stay whole', () => {
  const parts = ['mixing a pulp, a yeast, and a sugar at 3:1', 'repeating steps (a) and (b) twice'];
  expect(splitElements(`A method comprising: ${parts.join('; ')}.`)).toEqual([
    'A method comprising',
    ...parts,
  ]);
});

const outline = (nodes) =>
  nodes.map(({ number, dependents }) => (dependents.length > 0 ? [number, outline(dependents)] : number));

test('claims that run on in one line make a tree, with the cancelled ones last', () => {
  const tree = claimTree(
    `1-2. (canceled) 3. A press with a ratio of 4. 4. The press of claim 3, as in FIG. 5. The vat is 2.5 m wide.
     5. A method of pressing. 6. A press as in claims 3 to 4. 7 . The press according to claim 4 or claim 6. 8. The method of claim 5.`,
  );
  expect(outline(tree)).toEqual([[3, [[4, [7]], 6]], [5, [8]], 1]);
  expect(tree[0].dependents[1].dependsOn).toEqual([3, 4]);
  expect(tree[2].cancelled).toBe(true);
});

test('a claim with a faulty reference is not taken for an independent one', () => {
  const tree = claimTree('1. A press. 2. A vat. 3. The press of claim l; 4. The vat of claim 4.');
  expect(outline(tree)).toEqual([
    [1, [3]],
    [2, [4]],
  ]);
  expect(tree[1].dependents[0]).toMatchObject({ independent: false, dependsOn: [] });
});

test('a heading does not hide the first claim, and a numbered list within it makes no claims', () => {
  const text =
    'CLAIMS\n\n1. A press comprising:\n1. A vat.\n2. A lid.\n3. A screw.\n2. The press of claim 1.';
  expect(outline(claimTree(text))).toEqual([[1, [2]]]);
});

test('claims without numbers are counted by their lines', () => {
  expect(outline(claimTree('A press.\nA press as in any preceding claim.\nA vat.'))).toEqual([[1, [2]], 3]);
});
