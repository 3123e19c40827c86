//! Finds the macros that hold signatures, once all of a shader has been read.

use rootsig::Resemblance;

use super::builder::TextBuilder;
use super::literal::Joiner;
use super::{mistakes, quotes};
use crate::preprocess::{Macro, Preprocessor};
use crate::signatures::declaration::Declaration;
use crate::signatures::elements::begins_with_keyword;
use crate::source::keyword::Kind;
use crate::source::lexer::{TokenKind, lex};

/// How much of a macro's text is read to tell whether it is a signature.
const LEADING_BYTES: usize = 2048;
const LEADING_TOKENS: usize = 64;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Confidence {
    /// It would be sure, but for a slip, a missing quote or a missing header.
    Likely,
    /// It expands to literals that begin with a keyword and `(`.
    Sure,
}

/// How like a signature a macro is, if at all.
pub(super) fn confidence<'a>(
    preprocessor: &mut Preprocessor<'a>,
    candidate: Macro<'a>,
) -> Option<Confidence> {
    let file = candidate.home.file;
    // The token after a function-like macro's name is `(`.
    let first = lex(file.text(), candidate.segment.body).nth(1)?;
    let word = file.slice(first.span);
    preprocessor.note_asked(word);
    if word.starts_with('"') || preprocessor.macro_named(word).is_some() {
        return preprocessor.isolated(vec![candidate.name_token()], confidence_of_expansion);
    }
    let text = file.slice(first.span.to(candidate.segment.body));
    // `#define RS = "…"`
    if word == "=" {
        let literal = text[1..].trim_start().strip_prefix('"')?;
        return resembles(literal).then_some(Confidence::Likely);
    }
    let is_likely = first.kind == TokenKind::Name
        && text.contains('"')
        && if begins_with_keyword(word) {
            let last = *file.lexemes(candidate.segment).last()?;
            candidate.home.token(last, None).is_unclosed_string() && resembles(text)
        } else {
            preprocessor.lacks_include() && continues_signature(text)
        };
    is_likely.then_some(Confidence::Likely)
}

fn confidence_of_expansion(preprocessor: &mut Preprocessor) -> Option<Confidence> {
    let mut start = Joiner::default();
    for _ in 0..LEADING_TOKENS {
        let Some(token) = preprocessor.next() else { break };
        if token.kind != TokenKind::String {
            start.mapped.text += token.text.strip_prefix('"').unwrap_or_default();
            break;
        }
        start.push(preprocessor, &token);
        let text = &start.mapped.text;
        if begins_with_keyword(text) && text.contains('(') {
            return resembles(text).then_some(Confidence::Sure);
        }
        if text.len() >= LEADING_BYTES {
            break;
        }
    }
    resembles(&start.mapped.text).then_some(Confidence::Likely)
}

/// Whether the first literal of a `#define` goes on with a signature that unknown macros begin.
fn continues_signature(definition: &str) -> bool {
    let Some((_, literal)) = definition.split_once('"') else { return false };
    let literal = literal.trim_start_matches([',', ' ', '\t']);
    begins_with_keyword(literal) && resembles(literal)
}

fn resembles(text: &str) -> bool {
    rootsig::resembles(text) == Resemblance::Signature
}

/// A macro as a signature, whatever its text.
pub(super) fn declaration<'a>(
    preprocessor: &mut Preprocessor<'a>,
    chosen: Macro<'a>,
) -> Declaration {
    let name = chosen.name_token();
    let mut builder = TextBuilder::begin(preprocessor);
    preprocessor.isolated(vec![name], |preprocessor| {
        while let Some(token) = preprocessor.next() {
            let mistake = if token.is_unclosed_string() {
                quotes::missing_quote(preprocessor, token.place)
            } else {
                mistakes::runaway_macro(preprocessor, &token)
            };
            if let Some(report) = mistake {
                builder.report(report);
                builder.break_off_at_bare_text();
                break;
            }
            builder.push(preprocessor, &token);
        }
    });
    let declaration = builder.end(preprocessor, Kind::Macro, &name);
    preprocessor.charge(declaration.cost(), declaration.place);
    Declaration { name: Some(name.text.to_owned()), ..declaration }
}
