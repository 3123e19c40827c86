//! Finds the macros that hold signatures, once all of a shader has been read.

use rootsig::Resemblance;
use rootsig::diagnostic::Code;
use rootsig::text::quote;

use super::builder::TextBuilder;
use super::literal::Joiner;
use super::{mistakes, quotes};
use crate::ast::symbol::Symbol;
use crate::preprocess::{Expander, Macro, Token, Tokens};
use crate::signatures::declaration::Declaration;
use crate::signatures::elements::begins_with_keyword;
use crate::source::file::File;
use crate::source::keyword::Kind;
use crate::source::lexer::{TokenKind, lex};
use crate::source::outline::{Segment, SegmentKind};

/// How much of a macro's text is read to tell whether it is a signature.
const LEADING_BYTES: usize = 2048;
const LEADING_TOKENS: usize = 64;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Confidence {
    /// It would be sure, but for a typo, a missing quote or a missing header.
    Likely,
    /// It expands to literals that begin with a keyword and `(`.
    Sure,
}

/// The macros that look like signatures and are wanted, in the order of their definitions.
pub(crate) fn all<'a>(
    expander: &mut Expander<'a>,
    is_wanted: impl Fn(Macro<'a>) -> bool,
) -> Vec<Declaration> {
    let mut found = Vec::new();
    for candidate in expander.macros.current() {
        if !expander.has_stopped
            && is_wanted(candidate)
            && let Some(confidence) = confidence(expander, candidate)
        {
            let is_doubtful_macro = confidence == Confidence::Likely;
            found.push(Declaration { is_doubtful_macro, ..declaration(expander, candidate) });
        }
    }
    found
}

/// Whether a segment defines a macro that begins with a literal, a name or `=`, as a signature must.
pub(crate) fn may_be_text(file: &File, segment: &Segment) -> bool {
    let is_start = |c: char| c.is_alphabetic() || matches!(c, '"' | '_' | '$' | '=');
    segment.kind == SegmentKind::Define
        && lex(file.text(), segment.body)
            .nth(1)
            .is_some_and(|it| file.slice(it.span).starts_with(is_start))
}

/// How like a signature a macro is, if at all.
pub(super) fn confidence<'a>(
    expander: &mut Expander<'a>,
    candidate: Macro<'a>,
) -> Option<Confidence> {
    let file = candidate.home.file;
    // The token after a function-like macro's name is `(`.
    let first = *file.lexemes(candidate.segment).get(1)?;
    let word = file.slice(first.span);
    if word.starts_with('"') || expander.macros.look_up(Symbol::of(word)).is_some() {
        return expander.isolated(vec![candidate.name()], confidence_of_expansion);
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
            expander.lacks_include && continues_signature(text)
        };
    is_likely.then_some(Confidence::Likely)
}

fn confidence_of_expansion(expander: &mut Expander) -> Option<Confidence> {
    let mut start = Joiner::default();
    for _ in 0..LEADING_TOKENS {
        let Some(token) = expander.next() else { break };
        if token.kind != TokenKind::String {
            start.mapped.text += token.text.strip_prefix('"').unwrap_or_default();
            break;
        }
        start.push(expander, &token);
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
pub(crate) fn declaration<'a>(expander: &mut Expander<'a>, chosen: Macro<'a>) -> Declaration {
    let name = chosen.name();
    let earlier_reports = expander.reports.len();
    let mut builder = TextBuilder::begin(expander);
    expander.isolated(vec![name], |expander| read_text(expander, &mut builder, &name));
    let mut declaration = builder.end(expander, Kind::Macro, &name);
    if !expander.has_stopped {
        declaration.reports.extend(expander.reports.drain(earlier_reports..));
    }
    expander.charge(declaration.cost(), declaration.place);
    Declaration { name: Some(name.text.to_owned()), ..declaration }
}

fn read_text(expander: &mut Expander, builder: &mut TextBuilder, name: &Token) {
    let mut next = expander.next();
    if next.is_none() && !builder.has_errors(expander) {
        let message = format!(
            "{} expands to nothing, so the signature is empty; if that is meant, write `\"\"`",
            quote(name.text)
        );
        builder.report(expander.report(Code::EmptyMacro, name.place, None, message));
    }
    // FXC reads the macro as an expression, which may be in parentheses.
    let mut open = 0;
    while expander.options.is_fxc() && next.is_some_and(|token| token.text == "(") {
        open += 1;
        next = expander.next();
    }
    let mut is_all_quoted = true;
    while let Some(token) = next {
        let mistake = if token.is_unclosed_string() {
            quotes::missing_quote(expander, token.place)
        } else {
            mistakes::runaway_macro(expander, &token)
        };
        if let Some(report) = mistake {
            builder.report(report);
            return builder.break_off_at_bare_text();
        }
        if token.text == ")" && open > 0 {
            open -= 1;
        } else {
            if token.kind != TokenKind::String && std::mem::take(&mut is_all_quoted) {
                let message = "FXC refuses text outside the quotes; put it inside";
                builder.report(expander.report(
                    Code::NotInFxc,
                    token.place,
                    token.expansion,
                    message,
                ));
            }
            builder.push(expander, &token);
        }
        next = expander.next();
    }
    if open > 0 {
        let message = format!("a `(` in {} is never closed; add `)`", quote(name.text));
        builder.report(expander.report(Code::NotAString, name.place, None, message));
    }
}
