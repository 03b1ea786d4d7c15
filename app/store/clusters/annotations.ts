import type { Project } from '../project.ts';

/** A name and a note that the analyst gave to a set of documents. */
export interface Subject {
  id: number;
  name: string;
  note: string;
  members: number[];
}

export function readSubjects(project: Project): Subject[] {
  return project
    .rows<Omit<Subject, 'members'> & { members: string }>('SELECT * FROM subjects ORDER BY id')
    .map((subject) => ({ ...subject, members: JSON.parse(subject.members) as number[] }));
}

export function nextSubjectId(project: Project): number {
  return (project.value<number | null>('SELECT max(id) FROM subjects') ?? 0) + 1;
}
