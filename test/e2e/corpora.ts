import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { createRandom, randomInteger } from '../../app/numeric/random.ts';

/** Everything here is invented. */

function chooser(seed: number) {
  const random = createRandom(seed);
  return <Item>(items: Item[]) => items[randomInteger(random, items.length)];
}

const TEAMS = [
  {
    people: ['Ada Pomona', 'Bram Quince', 'Cleo Russet'],
    words: 'apple pear harvest pruning blossom cider graft ladder basket frost',
  },
  {
    people: ['Dirk Wharf', 'Edda Keel', 'Finn Bollard'],
    words: 'crane vessel berth cargo tide pilot anchor customs ferry quay',
  },
  {
    people: ['Gia Wings', 'Hugo Prompt', 'Iris Limelight'],
    words: 'stage curtain rehearsal costume ticket lighting actor script balcony encore',
  },
];

const mailbox = (name: string) => `${name} <${name.toLowerCase().replace(' ', '.')}@example.org>`;

export function toMbox(headers: Record<string, string>, body: string) {
  const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}`);
  return `From someone Mon Jan  1 00:00:00 2024\n${lines.join('\n')}\n\n${body}\n\n`;
}

/**
 * Three teams write 30 messages each, ten a month for three months of their own, in threads of two.
 * Olga Overseer is in copy on the first thread of each team, and two of the harbour's speak of a secret payment.
 * One more message comes from Dirk Wharf's private address, and one is in two mailboxes: 92 found, 91 kept.
 */
export function writeMailboxes(folder: string) {
  const choose = chooser(1);
  const boxes = TEAMS.map(({ people, words }, team) => {
    const phrase = (length: number) => Array.from({ length }, () => choose(words.split(' '))).join(' ');
    return Array.from({ length: 15 }, (_, thread) => {
      const [asker, answerer] = [people[thread % 3], people[(thread + 1) % 3]].map(mailbox);
      const [id, subject, question] = [`<${team}.${thread}@example.org>`, phrase(3), `The ${phrase(14)}.`];
      const date = (hour: number) =>
        new Date(Date.UTC(2024, 3 * team + (thread % 3), 1 + thread, hour)).toUTCString();
      const copy = thread === 0 ? { Cc: mailbox('Olga Overseer') } : undefined;
      const secret = team === 1 && thread < 2 ? ` Mind the secret payment ${phrase(2)}.` : '';
      return [
        toMbox(
          { From: asker, To: answerer, ...copy, Subject: subject, Date: date(9), 'Message-ID': id },
          question,
        ),
        toMbox(
          {
            From: answerer,
            To: asker,
            ...copy,
            Subject: `Re: ${subject}`,
            Date: date(11),
            'Message-ID': id.replace('<', '<re.'),
            References: id,
          },
          `Yes, ${phrase(14)}.${secret}\n\n> ${question}`,
        ),
      ];
    }).flat();
  });
  const fromHome = {
    From: 'Skipper <skipper@example.net>',
    To: mailbox('Edda Keel'),
    Date: 'Sat, 4 May 2024 20:00:00 +0000',
  };
  boxes[1].push(
    toMbox({ ...fromHome, Subject: 'tide tables' }, 'The ferry pilot wants the cargo crane at the quay.'),
  );
  boxes[2].push(boxes[0][0]);

  const root = path.join(folder, 'mailboxes');
  mkdirSync(root);
  ['orchard', 'harbour', 'theatre'].forEach((name, team) =>
    writeFileSync(path.join(root, `${name}.mbox`), boxes[team].join('')),
  );
  return root;
}

const FIELDS = [
  [
    'F03D1/06',
    'Example Rotors',
    'rotor blade,spar cap,trailing edge,airfoil,laminate,root bushing,shear web,serrated tip,resin,vortex generator',
  ],
  [
    'F03D15/00',
    'Sample Gears',
    'gearbox,planet carrier,ring gear,main bearing,lubricant,drive shaft,torque arm,pinion,coupling,oil pump',
  ],
  [
    'F03D13/25',
    'Fictive Marine',
    'floating platform,mooring line,ballast tank,seabed anchor,monopile,buoyant hull,pontoon,scour mat,keel,tether',
  ],
  [
    'H02J3/38',
    'Placeholder Power',
    'converter,grid voltage,inverter,reactive current,transformer,capacitor,fault relay,busbar,harmonic filter,rectifier',
  ],
  [
    'F03D7/02',
    'Imaginary Controls',
    'pitch controller,yaw angle,lidar sensor,wake model,gust estimate,setpoint,anemometer,feedback loop,actuator,load signal',
  ],
  [
    'F03D13/20',
    'Notional Towers',
    'tower segment,concrete ring,bolted flange,tendon,climbing crane,hoist,steel shell,service lift,grout joint,formwork',
  ],
].map(([symbol, applicant, parts]) => ({ symbol, applicant, parts: parts.split(',') }));

const VERBS = [
  'supports',
  'is joined to',
  'adjusts',
  'protects',
  'surrounds',
  'is arranged beside',
  'acts on',
];

/** Wind-turbine patents in six fields, as Lens exports them. Each cites earlier ones, mostly of its own field. */
export function writePatents(folder: string, count: number, { priorities = false } = {}) {
  const choose = chooser(2);
  const numberOf = (index: number) => ({
    jurisdiction: 'XX',
    doc_number: String(1_000_000 + index),
    kind: 'A1',
  });
  const named = (...names: string[]) => [...new Set(names)].map((value) => ({ extracted_name: { value } }));
  const earlier: number[][] = FIELDS.map(() => []);

  const records = Array.from({ length: count }, (_, index) => {
    const own = index % FIELDS.length;
    const mostlyOwn = () => choose([...Array<number>(9).fill(own), choose([...FIELDS.keys()])]);
    const part = () => choose(FIELDS[own].parts);
    const clause = () => `the ${part()} ${choose(VERBS)} the ${choose(FIELDS[mostlyOwn()].parts)}`;
    const cited = new Set(
      Array.from({ length: 4 }, () => choose(earlier[mostlyOwn()])).filter((one) => one !== undefined),
    );
    earlier[own].push(index);
    const year = 2004 + Math.floor(20 * (index / count) ** (0.4 + own / 6));
    const month = String(1 + ((index * 7) % 12)).padStart(2, '0');
    return {
      lens_id: `000-000-${index}`,
      ...numberOf(index),
      date_published: `${year}-${month}-15`,
      abstract: [
        {
          lang: 'en',
          text: `In a wind turbine, ${clause()}, and ${clause()}. In use, ${clause()}, so that ${clause()}.`,
        },
      ],
      claims: [{ lang: 'en', claims: [{ claim_text: [`1. A wind turbine in which ${clause()}.`] }] }],
      biblio: {
        invention_title: [
          { lang: 'en', text: `${choose(['Improved', 'Modular', 'Compact'])} ${part()} with ${part()}` },
        ],
        priority_claims: priorities ? { earliest_claim: { date: `${year - 1}-${month}-01` } } : undefined,
        classifications_cpc: { classifications: [{ symbol: FIELDS[own].symbol }] },
        parties: {
          applicants: named(choose([FIELDS[own].applicant, FIELDS[mostlyOwn()].applicant, 'Specimen Wind'])),
          inventors: named(`Inventor ${'ABCDEF'[mostlyOwn()]}${choose([...'aeiou'])}n`),
        },
        references_cited: {
          citations: [...cited].map((one) => ({ patcit: { document_id: numberOf(one) } })),
        },
      },
    };
  });
  const file = path.join(folder, 'wind-turbines.jsonl');
  writeFileSync(file, records.map((record) => JSON.stringify(record)).join('\n'));
  return file;
}
