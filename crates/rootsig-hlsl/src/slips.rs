//! Names the usual slips in writing a signature as literals and macros.

use rootsig::diagnostic::{Code, Diagnostic, Report};
use rootsig_text::quote;

use crate::file::Role;
use crate::lexer::Kind;
use crate::origin::{Spot, Trail};
use crate::preprocessor::{Preprocessor, Token};

/// Bytes after a macro's end in which a line that it has lost is looked for.
const NEARBY: usize = 400;

const RUNAWAY: &str =
    "this line is part of the macro above it; remove the `\\` that ends the line before";

/// A message for `found`, which stands where a literal or `closer` is due.
pub(crate) fn not_a_literal(
    preprocessor: &mut Preprocessor,
    found: &Token,
    previous: Option<&Token>,
    closer: &str,
) -> String {
    let (quoted, is_in_macro) = (quote(found.text), found.via.is_some());
    let file = &preprocessor.trail.files[found.spot.file as usize];
    let is_in_quotes = previous.is_some_and(|it| it.spot.span.end() == found.spot.span.start())
        && file.text()[found.spot.span.end()..].starts_with('(');
    match (found.kind, found.text) {
        (Kind::Name, _) if is_in_quotes => {
            format!("{quoted} is outside the quotes; a `\"` is missing or spare before it")
        }
        (Kind::Name, name) if preprocessor.macro_named(name).is_none() => {
            let is_defined_elsewhere = preprocessor.trail.has_macro(name);
            match preprocessor.macro_like(name) {
                _ if is_defined_elsewhere => format!(
                    "{quoted} has a `#define`, but none that holds here; \
                     if an `#if` chooses it, pass what that tests with `-D`"
                ),
                Some(meant) => format!("{quoted} is not a defined macro; did you mean `{meant}`?"),
                None => format!(
                    "{quoted} is not a defined macro; \
                     define it as string literals, or include the header that does"
                ),
            }
        }
        (Kind::Number, _) if previous.is_some() => format!(
            "{quoted} is a number, and only literals join; \
             quote it, or pass it through two macros of which the second is `#define STR(x) #x`"
        ),
        (Kind::Other, text) if text.starts_with('"') => {
            "this string is not closed on its line; end it with `\"`, or continue it with `\\`"
                .to_owned()
        }
        (_, "\\") => "a `\\` continues a line only at its very end; \
                      move what follows it, and write a comment as `/* … */` before it"
            .to_owned(),
        (_, ",") => "a `,` between literals belongs inside the quotes".to_owned(),
        (_, ";" | "=") if is_in_macro => {
            format!("{quoted} becomes part of the macro's text; remove it from the `#define`")
        }
        _ if swallows_line(&preprocessor.trail, found) => RUNAWAY.to_owned(),
        _ if previous.is_some() => {
            format!("expected a string literal or `{closer}`, found {quoted}")
        }
        _ => format!("expected the signature as a string literal, found {quoted}"),
    }
}

/// An error if `token` shows that a macro's last line ends in `\`.
pub(crate) fn runaway_macro(preprocessor: &Preprocessor, token: &Token) -> Option<Report> {
    swallows_line(&preprocessor.trail, token)
        .then(|| preprocessor.report(Code::NotAString, token.spot, None, RUNAWAY))
}

/// Whether `token` begins an attribute or a directive, on a line that is joined to the one before.
fn swallows_line(trail: &Trail, token: &Token) -> bool {
    let (file, start) = (&trail.files[token.spot.file as usize], token.spot.span.start());
    matches!(token.text, "[" | "#")
        && token.via.is_some()
        && file
            .next_splice(file.text()[..start].trim_ascii_end().len())
            .is_some_and(|at| at <= start)
}

/// A warning if the macro defined at `name` ends just before a line that begins with a literal.
/// The signature would otherwise compile without that line, and nothing would be said.
pub(crate) fn lost_line(trail: &Trail, name: Spot) -> Option<Report> {
    let file = &trail.files[name.file as usize];
    let index = file.segments.partition_point(|segment| segment.body.end() < name.span.end());
    let segment = file.segments.get(index)?;
    let last = file.lexemes(segment).last()?.span;
    let end = last.end();
    let nearby = |from: usize| &file.text()[from..file.text().floor_char_boundary(from + NEARBY)];
    let literal_at = |from: usize| {
        let blanks = nearby(from).find(|c: char| !c.is_ascii_whitespace())?;
        nearby(from)[blanks..].starts_with('"').then_some(from + blanks)
    };

    let comment = nearby(end).trim_start_matches([' ', '\t']).strip_prefix("//");
    let (start, cause) = if let Some(comment) = comment
        && let Some(splice) = file.next_splice(end + nearby(end).len() - comment.len())
        && splice < segment.body.end()
        && let Some(start) = literal_at(splice)
    {
        (start, "the `//` comment above runs on past its `\\`; write it as `/* … */`")
    } else {
        file.segments.get(index + 1).filter(|next| next.role == Role::Text)?;
        (literal_at(segment.body.end())?, "the line above does not end in `\\`")
    };
    let message = format!("this line is not part of {}, since {cause}", quote(trail.slice(name)));
    Some(
        Diagnostic::new(Code::LostLine, file.locate((start..start + 1).into()), message)
            .with_caption("left out of the signature")
            .with_label(file.locate(last), "the macro ends here"),
    )
}
