/** An applicant, or the parent of several. Its id is a person's. */
export interface Owner {
  id: number;
  name: string;
}
