//! How inputs use the text of a file, which decides whether a mistake counts and a fix is safe.

use rootsig::diagnostic::{Location, Span};
use rootsig_fs::{FileId, Files};

use super::counter::Counter;

/// A place that is the same however its file was reached.
pub(crate) type Place = (FileId, Option<Span>);

pub(crate) fn place(files: &Files, location: &Location) -> Place {
    (files.id(location.source().path()), location.span())
}

/// Whether a signature's mistakes count, whatever else is found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Standing {
    /// They do.
    Declared,
    /// A macro's do not, if it is a part of another signature.
    LoneMacro,
    /// Nor do those in a branch not taken, if another input or variant takes it.
    Untaken,
}

/// Something that an input makes of one file's text.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fact {
    /// A signature has this literal.
    Literal(Span),
    /// A signature is declared here.
    Signature(Option<Span>, Standing),
    /// This macro is a part of a signature.
    Part(Option<Span>),
    /// So is the macro of this name. That outlasts an edit, as a place does not.
    NamedPart(String),
    /// It was, before the file changed.
    FormerPart(String),
    /// A safe fix asks for this edit.
    Vote(Option<Span>, String),
    /// Conditionals leave out just these spans.
    LeftOut(Vec<Span>),
}

impl Counter<Fact> {
    /// Whether the signature that is declared at `span` stands on its own.
    pub fn stands(&self, span: Option<Span>, standing: Standing) -> bool {
        let is_met_as = |standing| self.contains_key(&Fact::Signature(span, standing));
        match standing {
            Standing::Declared => true,
            _ if self.contains_key(&Fact::Part(span)) => false,
            Standing::LoneMacro => true,
            Standing::Untaken => !is_met_as(Standing::Declared) && !is_met_as(Standing::LoneMacro),
        }
    }

    /// Whether an edit is asked for as often as the literal that it is in is used.
    pub fn is_unanimous(&self, span: Span, text: &str) -> bool {
        let last = Fact::Literal(Span::from(span.start()..u32::MAX as usize));
        let uses = match self.range(..=last).next_back() {
            Some((Fact::Literal(literal), &uses)) if literal.touches(span.end()) => uses,
            _ => 0,
        };
        self.times(&Fact::Vote(Some(span), text.to_owned())) >= uses
    }

    /// The text that conditionals leave out for all inputs, in order.
    pub fn left_out(&self) -> Vec<Span> {
        let ways = self.keys().filter_map(|fact| match fact {
            Fact::LeftOut(spans) => Some(spans.clone()),
            _ => None,
        });
        ways.reduce(overlaps).unwrap_or_default()
    }
}

/// What two ordered lists of spans both cover.
fn overlaps(ours: Vec<Span>, theirs: Vec<Span>) -> Vec<Span> {
    let mut common = Vec::new();
    let (mut ours, mut theirs) = (&ours[..], &theirs[..]);
    while let ([a, our_rest @ ..], [b, their_rest @ ..]) = (ours, theirs) {
        let both = a.start().max(b.start())..a.end().min(b.end());
        if !both.is_empty() {
            common.push(both.into());
        }
        if a.end() < b.end() { ours = our_rest } else { theirs = their_rest }
    }
    common
}
