//! What lowering remembers of earlier mistakes, so as not to report their echoes.
//!
//! A mistake can throw the parentheses out of step, and the tree then has a second oddity further
//! on. Lowering tells [`Recovery`] of each oddity in the order of the text, and asks whether it is
//! news. This text has two mistakes and four oddities:
//!
//! ```text
//! DescriptorTable(SRV(t0), StaticSampler(s0)), CBV(b0), space = 1)
//! ```
//!
//! | The tree has | Lowering calls | And reports |
//! |---|---|---|
//! | a table with no `)` | [`broke_off`](Recovery::broke_off) | nothing yet |
//! | `StaticSampler(s0)` | [`began`](Recovery::began), which notes what the table broke off at | |
//! | a stray `)` | [`stray_close`](Recovery::stray_close): it is the table's | a sampler in a table |
//! | `space = 1`, outside any call | [`lose_track`](Recovery::lose_track) | the argument |
//! | a stray `)` | `stray_close`: an echo, after which the track is found | nothing |
//!
//! Without the first stray `)`, [`finish`](Recovery::finish) would give the table as never closed.

use super::token::TokenKind;
use super::tree::{Call, Tree, TreeNode};
use crate::diagnostic::Span;
use crate::schema::Shape;

/// Quotes and brackets that the language does not use.
const JUNK_PAIRS: [(&str, &str); 7] =
    [("\"", "\""), ("'", "'"), ("“", "”"), ("[", "]"), ("{", "}"), ("<", ">"), ("（", "）")];

pub(super) struct Recovery<'t> {
    /// From the `)` of a table to a stray one, for each table that could hold all between them.
    overhangs: Vec<Span>,
    /// Calls that lack a `)` so far, the innermost last.
    unclosed: Vec<Unclosed<'t>>,
    /// Whether a reported mistake may have left a `)` without its `(`.
    is_lost: bool,
    /// The other half of a quote or bracket that was reported.
    awaited_junk: Option<&'static str>,
}

struct Unclosed<'t> {
    call: Call<'t>,
    /// The call at which it broke off.
    intruder: Option<Call<'t>>,
}

/// What a `)` that the tree pairs with nothing turns out to be.
pub(super) enum StrayClose<'t> {
    /// The end of `outer`, which was meant to hold `inner` and cannot.
    Encloses { outer: Call<'t>, inner: Call<'t> },
    /// The echo of a mistake that has been reported.
    Echo,
    /// A mistake of its own.
    Surplus,
}

impl<'t> Recovery<'t> {
    pub fn new(tree: &Tree) -> Self {
        let overhangs = if tree.is_repaired { overhangs(tree) } else { Vec::new() };
        Self { overhangs, unclosed: Vec::new(), is_lost: false, awaited_junk: None }
    }

    /// A call begins.
    #[inline]
    pub fn began(&mut self, call: &Call<'t>) {
        if let Some(outer) = self.unclosed.last_mut() {
            outer.intruder.get_or_insert(*call);
        }
    }

    /// A call ended without its `)`.
    #[cold]
    pub fn broke_off(&mut self, call: &Call<'t>) {
        self.unclosed.push(Unclosed { call: *call, intruder: None });
    }

    /// A mistake was reported that may hide a `(`, or follow a `)` that came too soon.
    pub fn lose_track(&mut self) {
        self.is_lost = true;
    }

    /// A `)` closes nothing in the tree.
    pub fn stray_close(&mut self) -> StrayClose<'t> {
        match self.unclosed.pop() {
            Some(Unclosed { call, intruder: Some(inner) }) => {
                StrayClose::Encloses { outer: call, inner }
            }
            Some(_) => StrayClose::Echo,
            None if std::mem::take(&mut self.is_lost) => StrayClose::Echo,
            None => StrayClose::Surplus,
        }
    }

    /// A character from outside the language is met. Returns whether it is news, as the second of
    /// a pair is not.
    pub fn met_junk(&mut self, junk: &str) -> bool {
        if self.awaited_junk.take_if(|awaited| *awaited == junk).is_some() {
            return false;
        }
        if let Some(&(_, closer)) = JUNK_PAIRS.iter().find(|&&(opener, _)| opener == junk) {
            self.awaited_junk = Some(closer);
        }
        true
    }

    /// The text ends. Returns the calls that were never closed.
    pub fn finish(&mut self) -> Vec<Call<'t>> {
        self.unclosed.drain(..).map(|unclosed| unclosed.call).collect()
    }

    /// Whether what comes next may have been meant to be inside some call.
    pub fn is_lost(&self) -> bool {
        self.is_lost
    }

    /// The `)` that may have ended a table too soon, if the table would otherwise hold `span`.
    #[inline]
    pub fn early_close_before(&self, span: Span) -> Option<Span> {
        let index = self.overhangs.partition_point(|overhang| overhang.end() < span.end());
        let start = self.overhangs.get(index)?.start();
        (start < span.start()).then(|| (start..start + 1).into())
    }

    /// The call that broke off last, which may have been meant to hold what comes next.
    pub fn innermost_unclosed(&self) -> Option<&Call<'t>> {
        self.unclosed.last().map(|unclosed| &unclosed.call)
    }
}

#[cold]
fn overhangs(tree: &Tree) -> Vec<Span> {
    let mut overhangs = Vec::new();
    let mut table_close = None;
    for item in tree.items() {
        match item.node {
            TreeNode::Call(call) if call.shape == Some(Shape::Table) => table_close = call.close(),
            TreeNode::Call(Call { shape: Some(Shape::Descriptor(_)), is_closed: true, .. }) => {}
            TreeNode::Call(_) => table_close = None,
            TreeNode::Stray(stray) if stray.kind == TokenKind::Close => {
                overhangs.extend(table_close.take().map(|close| close.span().to(stray.span())));
            }
            TreeNode::Stray(_) | TreeNode::Argument(_) => {}
        }
    }
    overhangs
}
