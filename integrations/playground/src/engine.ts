// The page's side of the worker.

import { Calls, Question, Reply } from "./protocol";

export class Engine {
  private worker: Worker | undefined;
  private readonly waiting = new Map<number, PromiseWithResolvers<unknown>>();
  private lastId = 0;

  async ask<Call extends keyof Calls>(
    call: Call,
    ...parameters: Parameters<Calls[Call]>
  ): Promise<ReturnType<Calls[Call]>> {
    const question: Question = { id: ++this.lastId, call, parameters };
    const answer = Promise.withResolvers<unknown>();
    this.worker ??= this.start();
    this.waiting.set(question.id, answer);
    this.worker.postMessage(question);
    return answer.promise as Promise<ReturnType<Calls[Call]>>;
  }

  private start(): Worker {
    if (location.protocol === "file:") {
      throw new Error("a browser runs it only from a web server; use `npm start`");
    }
    const worker = new Worker("worker.js");
    worker.onmessage = ({ data }: MessageEvent<Reply>): void => this.settle(data);
    worker.onerror = (event: ErrorEvent): void => this.abandon(event);
    return worker;
  }

  private settle(reply: Reply): void {
    const answer = this.waiting.get(reply.id);
    this.waiting.delete(reply.id);
    if ("refusal" in reply) answer?.reject(new Error(reply.refusal));
    else answer?.resolve(reply.answer);
  }

  /** The next question starts a new worker. */
  private abandon(event: ErrorEvent): void {
    event.preventDefault();
    this.worker?.terminate();
    this.worker = undefined;
    const refusal = `the compiler stopped (${event.message ?? "it could not be loaded"})`;
    [...this.waiting.keys()].forEach((id) => this.settle({ id, refusal }));
  }
}
