import type { editMethods, SteppedEdit } from '../../protocol/edits.ts';
import { readHistory, recordEdit, stepHistory } from '../../store/history/edits.ts';
import type { Project } from '../../store/project.ts';
import type { Handlers } from '../context.ts';
import { applyIdentities } from '../preparation/identities.ts';
import { showRun } from '../clusters/runs.ts';
import { mergePeople, renamePerson, splitPerson } from '../people/edits.ts';
import { setTimeZone } from '../time-zone/time-zone.ts';
import { complete } from '../../analysis/steps.ts';
import { placeNewDocuments } from '../placing/update.ts';

function travel(project: Project, direction: 'undo' | 'redo'): SteppedEdit | null {
  return project.write([], () => {
    const { people, runs, analyses } = project.revisions();
    const edit = stepHistory(project, direction);
    const now = project.revisions();
    if (now.people !== people) applyIdentities(project);
    if (now.runs !== runs || now.analyses !== analyses) complete(placeNewDocuments(project));
    return edit;
  });
}

function setStopWord(project: Project, word: string, stopped: boolean): void {
  const change = { table: 'stop_words', key: word.toLowerCase(), row: stopped ? {} : null } as const;
  recordEdit(project, `${stopped ? 'Remove' : 'Bring back'} the word “${word}”`, [change]);
}

export const editHandlers: Handlers<typeof editMethods> = {
  'edit.showRun': (project, { run }) =>
    project.write([], () => {
      showRun(project, run);
      complete(placeNewDocuments(project));
    }),
  'edit.stopWord': (project, { word, stopped }) => setStopWord(project, word, stopped),
  'edit.mergePeople': (project, { people }) => mergePeople(project, people),
  'edit.splitPerson': (project, { parties }) => splitPerson(project, parties),
  'edit.renamePerson': (project, { person, name }) => renamePerson(project, person, name),
  'edit.timeZone': (project, { zone }) => setTimeZone(project, zone),
  'history.undo': (project) => travel(project, 'undo'),
  'history.redo': (project) => travel(project, 'redo'),
  'history.get': readHistory,
};
