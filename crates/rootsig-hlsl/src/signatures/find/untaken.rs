//! Finds the signatures of plain literals in branches that were not taken.

use rootsig::{Options, Resemblance};
use rustc_hash::FxHashSet;

use super::builder::TextBuilder;
use super::declarations::FunctionHeader;
use crate::preprocess::trace::Branches;
use crate::preprocess::{Expander, Opened};
use crate::signatures::declaration::{Declaration, Status};
use crate::signatures::elements::TABLE_OPENING;
use crate::signatures::plain::{Plain, declared_around, plain_declarations};
use crate::source::file::{File, InBranch};
use crate::source::keyword::Kind;
use crate::source::lexer::TokenKind;
use crate::source::map::{FileSpan, SourceMap};
use crate::source::outline::{BranchTest, Segment, SegmentKind};

#[derive(Default)]
pub(crate) struct Untaken {
    pub declarations: Vec<Declaration>,
    /// The names of the macros that are only pieces of signatures.
    pub fragments: Vec<FileSpan>,
}

/// Whether [`search`] could find anything in these files.
pub(crate) fn has_candidates(source_map: &SourceMap) -> bool {
    source_map.files.iter().any(|file| !candidates(file).is_empty())
}

/// `found` holds what the branches that were taken declare.
///
/// A header is searched in full if `searches_headers`, and otherwise only for other definitions of
/// the macros that `found` came through.
pub(crate) fn search(
    expander: &mut Expander,
    branches: &Branches,
    found: &[&Declaration],
    searches_headers: bool,
) -> Untaken {
    let files = expander.files.clone();
    let parts = found.iter().flat_map(|declaration| &declaration.parts);
    let used: FxHashSet<&str> =
        parts.map(|part| files[part.file as usize].file.slice(part.span)).collect();
    let mut untaken = Untaken::default();
    for &opened in &files {
        let is_searched = searches_headers || opened.id == SourceMap::MAIN_FILE;
        for &InBranch { segment, branch } in candidates(opened.file) {
            if expander.has_stopped || branches.taken.contains(&(opened.id, branch)) {
                continue;
            }
            for plain in plain_declarations(opened.file, &opened.file.segments[segment]) {
                let first = opened.token(plain.head[0], None);
                let is_macro = plain.kind == Kind::Macro;
                if is_macro {
                    expander.charge(files.len(), first.place);
                }
                if is_macro && files.iter().any(|it| pieces(it.file).contains(first.text)) {
                    untaken.fragments.push(first.place);
                } else if is_searched || is_macro && used.contains(first.text) {
                    untaken.declarations.extend(declaration(expander, opened, &plain));
                }
            }
        }
    }
    untaken
}

fn declaration(expander: &mut Expander, opened: Opened, plain: &Plain) -> Option<Declaration> {
    let file = opened.file;
    let mut builder = TextBuilder::begin(expander);
    for &literal in plain.literals {
        builder.push(expander, &opened.token(literal, None));
    }
    let declaration = builder.end(expander, plain.kind, &opened.token(plain.head[0], None));
    let text = &declaration.mapped.text;
    let name = match plain.kind {
        Kind::Macro if rootsig::resembles(text) != Resemblance::Signature => return None,
        Kind::Macro if could_be_fragment(file, text) => return None,
        Kind::Macro => Some(file.slice(plain.head[0].span).to_owned()),
        Kind::Global | Kind::Local => Some(file.slice(plain.head[1].span).to_owned()),
        Kind::Attribute => {
            let mut header = FunctionHeader::after_attribute(true);
            // The first of the rest is the attribute's `)`.
            _ = plain.rest[1..].iter().all(|it| header.takes(it.kind, file.slice(it.span)));
            header.name
        }
    };
    expander.charge(declaration.cost(), declaration.place);
    Some(Declaration { name, status: Status::Untaken, ..declaration })
}

/// Whether a text is wrong alone, but for no more than being a piece of a signature.
fn could_be_fragment(file: &File, text: &str) -> bool {
    let is_valid = |text: &str| file.signatures.compile(text, &Options::default()).is_ok();
    let is_open = text.trim_ascii_end().ends_with(['(', '=', '|', ',']);
    let closed = text.trim_ascii_end().trim_end_matches(',');
    let completions = [
        format!("{TABLE_OPENING}{closed})"),
        if is_open { format!("{closed})") } else { format!("{TABLE_OPENING}{closed}") },
    ];
    !is_valid(text)
        && (text.trim_ascii_end().ends_with(['(', '=', '|'])
            || completions.iter().any(|completed| is_valid(completed)))
}

/// A conditional, as far as it has been read.
struct OpenBranch {
    segment: usize,
    /// Whether no macros could have it taken.
    is_switched_off: bool,
    /// Whether that holds for the branches after it.
    are_rest_switched_off: bool,
}

/// The segments with plain declarations that are in a branch, and not under `#if 0`.
fn candidates(file: &File) -> &[InBranch] {
    file.conditional_declarations.get_or_init(|| {
        let mut found = Vec::new();
        let mut open: Vec<OpenBranch> = Vec::new();
        for (index, segment) in file.segments.iter().enumerate() {
            let is_ruled_out = match segment.kind {
                SegmentKind::If(_) => open.last().is_some_and(|outer| outer.is_switched_off),
                SegmentKind::Elif(_) | SegmentKind::Else => {
                    open.pop().is_some_and(|earlier| earlier.are_rest_switched_off)
                }
                SegmentKind::Endif => {
                    open.pop();
                    continue;
                }
                _ => {
                    // A file's own guard is taken, so what is directly in it need not be lexed.
                    let branch =
                        open.last().filter(|it| !it.is_switched_off && !file.is_guard(it.segment));
                    if let Some(branch) = branch
                        && !plain_declarations(file, segment).is_empty()
                    {
                        found.push(InBranch { segment: index, branch: branch.segment });
                    }
                    continue;
                }
            };
            let value = constant_value(file, segment);
            open.push(OpenBranch {
                segment: index,
                is_switched_off: is_ruled_out || value == Some(false),
                are_rest_switched_off: is_ruled_out || value == Some(true),
            });
        }
        found
    })
}

/// The value of a condition that no macro can change, as in `#if 0`, `#if (1)` and `#if X && 0`.
fn constant_value(file: &File, segment: &Segment) -> Option<bool> {
    let (SegmentKind::If(BranchTest::Expression) | SegmentKind::Elif(BranchTest::Expression)) =
        segment.kind
    else {
        return None;
    };
    let words = file.lexemes(segment).iter().map(|it| file.slice(it.span));
    let words: Vec<&str> = words.filter(|word| !matches!(*word, "(" | ")")).collect();
    match words[..] {
        ["0" | "false"] => Some(false),
        ["1" | "true"] => Some(true),
        ["0" | "false", "&&", ..] | [.., "&&", "0" | "false"] if !words.contains(&"||") => {
            Some(false)
        }
        ["1" | "true", "||", ..] | [.., "||", "1" | "true"] if !words.contains(&"&&") => Some(true),
        _ => None,
    }
}

/// The names that any branch of a file uses as less than the whole of a macro or a declaration.
fn pieces(file: &File) -> &FxHashSet<Box<str>> {
    file.piece_names.get_or_init(|| {
        let mut names = FxHashSet::default();
        let is_define = |segment: &Segment| segment.kind == SegmentKind::Define;
        for segment in file.segments.iter().filter(|it| is_define(it) || it.has_trigger) {
            let lexemes = file.lexemes(segment).iter().enumerate();
            for (index, lexeme) in lexemes.skip(usize::from(is_define(segment))) {
                if lexeme.kind == TokenKind::Name
                    && declared_around(file, segment, index..index + 1).is_none()
                {
                    names.insert(file.slice(lexeme.span).into());
                }
            }
        }
        names
    })
}
