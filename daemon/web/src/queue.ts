/** Runs asynchronous jobs one at a time, in the order they were added. */
export class Queue {
  #last: Promise<unknown> = Promise.resolve();

  async add<Result>(job: () => Promise<Result>): Promise<Result> {
    const result = this.#last.then(job);
    this.#last = result.catch(() => {});
    // The catch above marks `result` as handled. Awaiting it gives the caller a new promise, so a
    // failure that the caller ignores still raises unhandledrejection.
    return await result;
  }
}
