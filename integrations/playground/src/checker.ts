// Keeps the marks, the problems and the output in step with the text.

import { options } from "./controls";
import { find } from "./dom";
import { Editor } from "./editor/editor";
import { Engine } from "./engine";
import { MAX_TEXT_LENGTH, requireAtMost } from "./limits";
import { reasonFor } from "./notice";
import { showFailure, showOutput } from "./output";
import { listProblems, sayUnchecked } from "./problems";
import { Analysis, Message, Options } from "./protocol";

const results = find("results", HTMLElement);

export class Checker {
  private isRunning = false;
  private isOutdated = false;

  constructor(
    private readonly engine: Engine,
    private readonly editor: Editor,
    private readonly fileMessages: () => Message[],
  ) {}

  /** However fast the text changes, one question is open, and only the last answer is shown. */
  async refresh(): Promise<void> {
    this.isOutdated = true;
    if (this.isRunning) return;
    this.isRunning = true;
    results.ariaBusy = "true";
    let outcome: Analysis | string;
    do {
      this.isOutdated = false;
      outcome = await this.analyze(options()).catch(reasonFor);
    } while (this.isOutdated);
    this.isRunning = false;
    this.show(outcome);
    results.ariaBusy = "false";
  }

  async analyze(chosen: Options): Promise<Analysis> {
    requireAtMost(MAX_TEXT_LENGTH, this.editor.document.length, "the text");
    return this.engine.ask("analyze", this.editor.document.toString(), chosen);
  }

  private show(outcome: Analysis | string): void {
    if (typeof outcome === "string") {
      this.editor.mark([], []);
      sayUnchecked(outcome);
      showFailure(outcome, options().view);
    } else {
      this.editor.mark(outcome.problems, outcome.words);
      listProblems(this.fileMessages(), outcome.problems, this.editor);
      showOutput(outcome.output, options().view);
    }
  }
}
