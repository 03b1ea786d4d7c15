import type { Progress, Task } from '../protocol/progress.ts';

/** A computation that yields after every iteration, so that its driver can report and cancel. */
export type Steps<Result> = Generator<Progress, Result, void>;

export function complete<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const next = steps.next();
    if (next.done) return next.value;
  }
}

export async function drive<Result>(steps: Steps<Result>, task: Task): Promise<Result> {
  for (;;) {
    const next = steps.next();
    if (next.done) return next.value;
    // Thrown into the computation, a cancellation releases its workspace.
    await task.step(next.value).catch((error: unknown) => steps.throw(error));
  }
}

/** Runs `steps` as one part of something larger, whose progress is reported in place of its own. */
export function* reportingAs<Result>(progress: Progress, steps: Steps<Result>): Steps<Result> {
  for (;;) {
    const next = steps.next();
    if (next.done) return next.value;
    try {
      yield progress;
    } catch (error) {
      steps.throw(error);
    }
  }
}
