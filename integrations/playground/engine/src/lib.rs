//! The rootsig libraries, as the playground's page calls them. Options and answers are JSON, with
//! the types in `src/protocol.ts`, and offsets count UTF-16 units, as JavaScript's do.

mod advice;
mod checked;
mod offsets;
mod opened;
mod output;
mod sheet;

use rootsig_ide::{needs_a_word, with_closing_quote};
use rootsig_input::Input;
use serde::Serialize;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::checked::{Checked, Problem, Word};
use crate::offsets::Offsets;
use crate::opened::Opened;
use crate::output::Output;
use crate::sheet::Sheet;

/// JSON, or else a refusal, which JavaScript sees as a thrown string.
type Answer = Result<String, String>;

#[derive(Serialize)]
struct Analysis {
    problems: Vec<Problem>,
    words: Vec<Word>,
    output: Output,
}

/// All that the page shows of a text.
#[wasm_bindgen]
pub fn analyze(text: &str, options: &str) -> Answer {
    let sheet = Sheet::new(text, options)?;
    let checked = Checked::new(&sheet);
    let (output, reports) = sheet.output(&checked.snapshot);
    json(Analysis { problems: checked.problems(&reports), words: checked.words(), output })
}

/// What can be typed at an offset. Unasked, that is offered only where the line cannot end.
#[wasm_bindgen]
pub fn complete(text: &str, options: &str, offset: usize, is_unasked: bool) -> Answer {
    let cursor = Offsets::new(text).bytes(offset);
    if is_unasked && !needs_a_word(&text[..cursor]) {
        return json([(); 0]);
    }
    let closed = with_closing_quote(text, cursor);
    json(Checked::new(&Sheet::new(closed.as_deref().unwrap_or(text), options)?).completions(cursor))
}

/// What there is to say of the word at an offset.
#[wasm_bindgen]
pub fn hover(text: &str, options: &str, offset: usize) -> Answer {
    json(Checked::new(&Sheet::new(text, options)?).hover(Offsets::new(text).bytes(offset)))
}

/// A file of any form, as source.
#[wasm_bindgen]
pub fn open(name: &str, bytes: Vec<u8>, options: &str) -> Answer {
    let request = Sheet::new("", options)?.request;
    let imported = rootsig_ide::import(Input::new(name, bytes), request);
    json(Opened::from(imported.map_err(advice::summary)?))
}

fn json(answer: impl Serialize) -> Answer {
    serde_json::to_string(&answer).map_err(|error| error.to_string())
}
