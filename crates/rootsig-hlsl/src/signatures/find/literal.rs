//! Tokens to a signature's text: literals are joined, and their escapes decoded.

use rootsig::diagnostic::{Code, Report};
use rootsig::limits::MAX_DIAGNOSTICS;

use crate::preprocess::{Expander, Token};
use crate::source::lexer::{TokenKind, decode_escape};
use crate::source::mapped_text::{MappedText, Run, run_at};

/// A signature's text in the making.
#[derive(Default)]
pub(crate) struct Joiner {
    pub mapped: MappedText,
    pub reports: Vec<Report>,
    follows_string: bool,
}

impl Joiner {
    pub fn push(&mut self, expander: &mut Expander, token: &Token) {
        if !expander.charge_copy(token) {
            return;
        }
        let is_string = token.kind == TokenKind::String;
        // As in DXC, a blank in the source counts, unless a literal comes just before it.
        if token.is_spaced && !self.follows_string && !self.mapped.text.is_empty() {
            self.mapped.make(" ", token.place, token.expansion);
        }
        self.follows_string = is_string;
        let mut single = None;
        let runs = expander.runs(token, &mut single);
        if !is_string {
            return self.mapped.copy(token.text, runs, 0..token.text.len());
        }

        let mut copied = 1;
        let end = token.text.len() - 1;
        if copied == end {
            // An empty literal still has a place, for an editor's cursor to be in.
            let start = self.mapped.text.len() as u32;
            self.mapped.runs.push(Run { start, place: runs[0].place_of(1..1), ..runs[0] });
        }
        while let Some(backslash) =
            memchr::memchr(b'\\', &token.text.as_bytes()[copied..end]).map(|at| copied + at)
        {
            let escape = &token.text[backslash + 1..end];
            let Some(first) = escape.chars().next() else { break };
            let decoded = decode_escape(escape);
            let (value, length) = decoded.unwrap_or((first, first.len_utf8()));
            self.mapped.copy(token.text, runs, copied..backslash);
            copied = backslash + 1 + length;
            let run = &runs[run_at(runs, backslash)];
            let place = run.place_of(backslash..copied);
            self.mapped.make(value.encode_utf8(&mut [0; 4]), place, run.expansion);
            if decoded.is_none() && self.reports.len() < MAX_DIAGNOSTICS {
                let message = format!(
                    "unknown escape `\\{first}` is read as `{first}`; remove the backslash"
                );
                self.reports.push(expander.report(
                    Code::UnknownEscape,
                    place,
                    run.expansion,
                    message,
                ));
            }
        }
        self.mapped.copy(token.text, runs, copied..end);
    }
}
