//! Names the usual mistakes in writing a signature as literals and macros.

use rootsig::diagnostic::{Code, Report, Setting};
use rootsig::text::quote;

use crate::preprocess::{Expander, Token};
use crate::signatures::elements::begins_with_keyword;
use crate::source::lexer::TokenKind;
use crate::source::map::SourceMap;

const RUNAWAY: &str =
    "this line is part of the macro above it; remove the `\\` that ends the line before";
const EARLY_BACKSLASH: &str = "a `\\` continues a line only at its very end; \
                               move what follows it, and write a comment as `/* … */` before it";

/// An error for `found`, which stands where a literal or `closer` is due.
pub(crate) fn not_a_literal(
    expander: &Expander,
    found: &Token,
    previous: Option<&Token>,
    closer: &str,
) -> Report {
    let quoted = quote(found.text);
    let is_in_quotes = is_outside_quotes(&expander.source_map, found, previous);
    let in_any_use = |message: &str| expander.report(Code::NotAString, found.place, None, message);
    let message = match (found.kind, found.text) {
        (TokenKind::Name, _) if is_in_quotes => {
            return in_any_use(&format!(
                "{quoted} is outside the quotes; a `\"` is missing or spare before it"
            ));
        }
        (_, "\\") => return in_any_use(EARLY_BACKSLASH),
        (_, ";" | "=") if found.expansion.is_some() => {
            return in_any_use(&format!(
                "{quoted} becomes part of the macro's text; remove it from the `#define`"
            ));
        }
        _ if swallows_line(&expander.source_map, found) => return in_any_use(RUNAWAY),
        (TokenKind::Number, _) if previous.is_some() => format!(
            "{quoted} is a number, and only literals join; \
             quote it, or pass it through two macros of which the second is `#define STR(x) #x`"
        ),
        (_, ",") => "a `,` between literals belongs inside the quotes".to_owned(),
        _ if previous.is_some() => {
            format!("expected a string literal or `{closer}`, found {quoted}")
        }
        _ => format!("expected the signature as a string literal, found {quoted}"),
    };
    expander.report(Code::NotAString, found.place, found.expansion, message)
}

/// Whether an element's keyword and `(` stand hard against the literal before it.
pub(crate) fn is_outside_quotes(
    source_map: &SourceMap,
    name: &Token,
    previous: Option<&Token>,
) -> bool {
    let span = name.place.span;
    previous.is_some_and(|it| it.place.span.end() == span.start())
        && source_map.file(name.place).text()[span.end()..].starts_with('(')
        && begins_with_keyword(name.text)
}

/// An error for a name among the literals that no macro has.
pub(crate) fn undefined_macro(expander: &mut Expander, name: &Token) -> Report {
    let quoted = quote(name.text);
    let message = if expander.source_map.has_macro(name.text) {
        format!(
            "{quoted} has a `#define`, but none that holds here; \
             if an `#if` chooses it, define what that tests"
        )
    } else if let Some(meant) = expander.macro_like(name.text) {
        format!("{quoted} is not a defined macro; did you mean `{meant}`? If not, define it")
    } else {
        format!("{quoted} is not a defined macro; include the header that has it, or define it")
    };
    expander
        .report(Code::NotAString, name.place, name.expansion, message)
        .with_remedy(Setting::Define, None)
}

/// An error if `token` shows that a macro's last line ends in `\`.
pub(crate) fn runaway_macro(expander: &Expander, token: &Token) -> Option<Report> {
    swallows_line(&expander.source_map, token)
        .then(|| expander.report(Code::NotAString, token.place, None, RUNAWAY))
}

/// Whether `token` begins an attribute or a directive, on a line that is joined to the one before.
fn swallows_line(source_map: &SourceMap, token: &Token) -> bool {
    let file = source_map.file(token.place);
    let start = token.place.span.start();
    matches!(token.text, "[" | "#")
        && token.expansion.is_some()
        && file
            .next_splice(file.text()[..start].trim_ascii_end().len())
            .is_some_and(|at| at <= start)
}
