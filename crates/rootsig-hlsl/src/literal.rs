//! Tokens to a signature's text: literals are joined, and their escapes decoded.

use rootsig::diagnostic::{Code, Report};
use rootsig::limits::MAX_DIAGNOSTICS;

use crate::lexer::Kind;
use crate::origin::{Mapped, Run, run_at};
use crate::preprocessor::{Preprocessor, Token};

/// A signature's text in the making.
#[derive(Default)]
pub(crate) struct Joiner {
    pub mapped: Mapped,
    pub warnings: Vec<Report>,
    follows_string: bool,
}

impl Joiner {
    pub fn push(&mut self, preprocessor: &mut Preprocessor, token: &Token) {
        if !preprocessor.afford_copy(token) {
            return;
        }
        let is_string = token.kind == Kind::String;
        // As in DXC, a blank in the source counts, unless a literal comes just before it.
        if token.is_spaced && !self.follows_string && !self.mapped.text.is_empty() {
            self.mapped.make(" ", token.spot, token.via);
        }
        self.follows_string = is_string;
        let mut single = None;
        let runs = preprocessor.runs(token, &mut single);
        if !is_string {
            return self.mapped.copy(token.text, runs, 0..token.text.len());
        }

        let (mut copied, end) = (1, token.text.len() - 1);
        if copied == end {
            // An empty literal still has a place, for an editor's cursor to be in.
            let start = self.mapped.text.len() as u32;
            self.mapped.runs.push(Run { start, spot: runs[0].spot_of(1..1), ..runs[0] });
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
            let spot = run.spot_of(backslash..copied);
            self.mapped.make(value.encode_utf8(&mut [0; 4]), spot, run.via);
            if decoded.is_none() && self.warnings.len() < MAX_DIAGNOSTICS {
                let message = format!(
                    "unknown escape `\\{first}` is read as `{first}`; remove the backslash"
                );
                self.warnings.push(preprocessor.report(
                    Code::UnknownEscape,
                    spot,
                    run.via,
                    message,
                ));
            }
        }
        self.mapped.copy(token.text, runs, copied..end);
    }
}

/// The character that the text after a backslash stands for, and how many bytes spell it.
pub(crate) fn decode_escape(text: &str) -> Option<(char, usize)> {
    let number = |skip: usize, radix: u32, most: usize| {
        let length = text[skip..].chars().take(most).take_while(|c| c.is_digit(radix)).count();
        let value = u32::from_str_radix(&text[skip..skip + length], radix).ok()?;
        Some((char::from_u32(value)?, skip + length))
    };
    let value = match text.chars().next()? {
        '0'..='7' => return number(0, 8, 3),
        'x' => return number(1, 16, 8),
        'u' => return number(1, 16, 4),
        'U' => return number(1, 16, 8),
        'a' => '\x07',
        'b' => '\x08',
        'f' => '\x0C',
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        'v' => '\x0B',
        itself @ ('\\' | '"' | '\'' | '?') => itself,
        _ => return None,
    };
    Some((value, 1))
}
