//! Finds the undefined macros in a text's unquoted tokens.
//!
//! A macro's text need not be quoted, and `#` quotes anything, so a bare name can be a word of the
//! signature. It is taken for a macro's if the compiler cannot read it.

use rootsig::diagnostic::{Code, Diagnostic, Setting, Span};
use rootsig::sort::StableSort;
use rootsig::{Compat, Options};

use crate::preprocess::Expander;
use crate::signatures::declaration::Gap;
use crate::signatures::elements::{begins_with_keyword, diagnose, is_misspelling, is_register};
use crate::source::mapped_text::{MappedText, Spelling};

/// `gaps`, and one for each such name, in order.
pub(super) fn with_undefined_names(
    expander: &Expander,
    mapped: &MappedText,
    mut gaps: Vec<Gap>,
) -> Vec<Gap> {
    let text = &mapped.text;
    let is_known = |span: Span| {
        let next = gaps.partition_point(|gap| gap.span.end() <= span.start());
        gaps.get(next).is_some_and(|gap| overlaps(gap.span, span))
    };
    let mut names = bare_names(expander, mapped);
    names.retain(|&(_, with_arguments)| !is_known(with_arguments));
    if names.is_empty() {
        return gaps;
    }
    let errors = reading_errors(text, Compat::default());
    let mut culprits = vec![None; names.len()];
    for (index, error) in errors.iter().enumerate() {
        let first = names.partition_point(|(name, _)| name.end() <= error.place.start());
        if names.get(first).is_some_and(|&(name, _)| overlaps(error.place, name)) {
            culprits[first].get_or_insert(index);
        }
    }
    if gaps.is_empty()
        && (culprits.iter().all(Option::is_none) || reading_errors(text, Compat::Dxc).is_empty())
    {
        return gaps;
    }
    // Past one gap the compiler may overlook the next. Among literals, any bare name may be one.
    let has_literals = mapped.runs.iter().any(|run| run.spelling == Spelling::Quoted);
    // After a missing include, the name may merely follow from that.
    let is_reported = gaps.is_empty() && !expander.lacks_include;
    let mut errors: Vec<Option<Diagnostic>> = errors.into_iter().map(Some).collect();
    let mut end = 0;
    for ((name, with_arguments), culprit) in names.into_iter().zip(culprits) {
        if name.start() >= end && (culprit.is_some() || has_literals) {
            let name = &text[name.range()];
            let error = culprit.filter(|_| is_reported).and_then(|index| errors[index].take());
            let error = error.map(|error| or_define(error, name));
            gaps.push(Gap { span: with_arguments, name: Some(name.to_owned()), error });
            end = with_arguments.end();
        }
    }
    gaps.stable_sort_by_key(|gap| gap.span);
    gaps
}

/// The names that could be macros', each also with any arguments that it is called with.
fn bare_names(expander: &Expander, mapped: &MappedText) -> Vec<(Span, Span)> {
    let mut names: Vec<(Span, Span)> = Vec::new();
    // For each open `(`, the name that it follows.
    let mut calls: Vec<Option<usize>> = Vec::new();
    let mut previous = None;
    for (run, span) in mapped.spans() {
        let word = &mapped.text[span.range()];
        match (run.spelling, word) {
            (Spelling::Made, _) => continue,
            (Spelling::Quoted, _) => calls.clear(),
            (_, "(") => calls.push(previous),
            (_, ")") => {
                if let Some(Some(index)) = calls.pop() {
                    names[index].1 = names[index].0.to(span);
                }
            }
            _ if could_be_undefined(expander, word) => {
                previous = Some(names.len());
                names.push((span, span));
                continue;
            }
            _ => {}
        }
        previous = None;
    }
    names
}

fn could_be_undefined(expander: &Expander, word: &str) -> bool {
    word.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && !is_register(word)
        && !begins_with_keyword(word)
        && expander.macros.get(word).is_none()
}

/// Misspellings first, since they say more of a name than that a `,` is missing before it.
fn reading_errors(text: &str, compat: Compat) -> Vec<Diagnostic> {
    let mut options = Options::default();
    options.compat = compat;
    let mut errors = diagnose(text, &options);
    errors.retain(|it| is_misspelling(it.code) || it.code == Code::Syntax);
    errors.stable_sort_by_key(|it| it.code == Code::Syntax);
    errors
}

fn overlaps(a: Span, b: Span) -> bool {
    a.start() < b.end() && b.start() < a.end()
}

fn or_define(mut error: Diagnostic, name: &str) -> Diagnostic {
    let stop = if error.message.ends_with('?') { "" } else { "." };
    let name = rootsig::text::quote(name);
    error.message += &format!("{stop} If {name} is a macro, define it");
    error.with_remedy(Setting::Define, None)
}
