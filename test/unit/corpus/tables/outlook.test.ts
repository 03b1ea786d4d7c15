import { expect, test } from 'vitest';
import { documentsOf, readFiles } from '../mail/fixtures.ts';

test.each([
  'Betreff,Text,Von: (Name),Von: (Adresse),An: (Name),An: (Adresse),BCC: (Name),BCC: (Adresse)',
  'Objet,Corps,De: (nom),De: (adresse),À: (nom),À: (adresse),Cci: (nom),Cci: (adresse)',
  'Asunto,Cuerpo,De: (nombre),De: (dirección),Para: (nombre),Para: (dirección),CCO: (nombre),CCO: (dirección)',
])("Outlook's CSV is mail under %s", async (header) => {
  const row = 'Kiln,Fired.,Ada Stone,/O=MILL/CN=ADA,Bo Lee,bo@example.org,Cy Roy,cy@example.org';
  expect(documentsOf(await readFiles({ 'inbox.CSV': `${header}\r\n${row}\r\n` }))).toMatchObject([
    {
      kind: 'mail',
      title: 'Kiln',
      text: 'Fired.',
      parties: [
        { role: 'from', name: 'Ada Stone', address: '/o=mill/cn=ada' },
        { role: 'to', name: 'Bo Lee', address: 'bo@example.org' },
        { role: 'bcc', name: 'Cy Roy', address: 'cy@example.org' },
      ],
    },
  ]);
});
