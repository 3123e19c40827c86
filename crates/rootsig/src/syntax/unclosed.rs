//! A call that is never closed, and where its `)` most likely belongs.
//!
//! Most calls break off at the next keyword, and their `)` belongs just before it. A table instead
//! swallows the root descriptors that follow it, and only their arguments tell where it ends.

use super::lowering::Lowering;
use super::token::{Token, TokenKind};
use super::tree::{Call, TreeNode};
use crate::diagnostic::{Code, Diagnostic, Edit, Span};
use crate::model::ResourceKind;
use crate::schema::{Field, Shape};

/// A `)` that is missing.
struct Gap<'t> {
    call: Call<'t>,
    /// The end of the token that it should follow.
    offset: usize,
}

impl<'t> Lowering<'t, '_> {
    pub(super) fn report_unclosed(&mut self) {
        let mut unclosed = self.recovery.finish();
        // A range and its table that break off together are one mistake.
        unclosed.dedup_by_key(|call| end_of(call.tokens));
        for call in unclosed {
            if !self.draft.is_full() && !self.is_explained(&call) {
                self.report_gap(self.likeliest_gap(call));
            }
        }
    }

    /// Whether a reported mistake may account for the lack of a `)`: a `(` that is missing too, a
    /// keyword that may mean anything, an expression that took the `)`, or a `]` in its place.
    fn is_explained(&self, call: &Call) -> bool {
        let is_odd = |token: &Token| matches!(token.kind, TokenKind::Expression | TokenKind::Junk);
        let has_oddity = call.open().is_none()
            || call.calls().any(|range| range.open().is_none())
            || self.sure_shape(call).is_none()
            || call.tokens.iter().any(is_odd);
        // An oddity in an argument that was skipped has not been reported.
        has_oddity && self.draft.is_misread()
    }

    #[cold]
    fn report_gap(&mut self, Gap { call, offset }: Gap) {
        let name = call.shape.map_or("", Shape::keyword);
        let last_item = call.items().take_while(|item| item.node.span().start() < offset).last();
        let after = last_item.map_or(String::new(), |item| {
            format!(" after {}", self.quote((item.node.span().start()..offset).into()))
        });
        let place = Span::at(offset);
        let message = format!("`{name}(` is never closed; add a `)`{after}");
        let diagnostic = Diagnostic::new(Code::Syntax, place, message)
            .with_caption("the `)` most likely belongs here")
            .with_label(call.keyword().span(), "opened here")
            // The text may have been cut short instead, so this is never certain.
            .with_suggestion("add the `)`", [Edit::new(place, ")")]);
        self.draft.misread(diagnostic);
    }

    fn likeliest_gap(&self, call: Call<'t>) -> Gap<'t> {
        let mut gap = Gap { call, offset: end_of(call.tokens) };
        let Some(first) = call.calls().next() else { return gap };
        let is_sampler = |range: &Call| range.shape == Some(Shape::Range(ResourceKind::Sampler));
        // The first place after the last sure range at which the table could well have ended.
        let mut likely_end = None;
        let mut previous: Option<TreeNode> = None;
        for node in call.items().map(|item| item.node) {
            let previous_node = previous.replace(node);
            let TreeNode::Call(inner) = node else {
                likely_end = None;
                continue;
            };
            let end_before = previous_node.map(|node| node.span().end());
            let visibility = self.before_visibility(&inner);
            if inner.span() == first.span() || self.must_be_range(&inner) {
                likely_end = None;
            } else if matches!(previous_node, Some(TreeNode::Argument(_)))
                || is_sampler(&first)
                || visibility.is_some() && inner.shape == Some(Shape::Range(ResourceKind::Cbv))
            {
                // A table's own arguments usually come last, samplers have a table to themselves,
                // and a CBV with a visibility is most often a root descriptor.
                likely_end = likely_end.or(end_before);
            }
            // A range has no visibility, so unless the table has ended, it took the table's `)`.
            if let Some(offset) = visibility {
                gap = Gap { call: inner, offset };
                break;
            }
        }
        likely_end.map_or(gap, |offset| Gap { call, offset })
    }

    /// Whether a call in a table could not be a root descriptor.
    fn must_be_range(&self, call: &Call) -> bool {
        let Some(range @ Shape::Range(kind)) = call.shape else { return false };
        let is_only_on_ranges = |key: &str| {
            range.field_named(key).is_some() && Shape::Descriptor(kind).field_named(key).is_none()
        };
        kind == ResourceKind::Sampler || call.keys(self.text).any(is_only_on_ranges)
    }

    /// The end of what comes before a call's `visibility`, if it has one.
    fn before_visibility(&self, call: &Call) -> Option<usize> {
        let is_visibility = |token: &Token| {
            token.kind == TokenKind::Key
                && token.text(self.text).eq_ignore_ascii_case(Field::Visibility.name())
        };
        call.tokens.iter().position(is_visibility).map(|index| end_of(&call.tokens[..index]))
    }
}

/// The end of the last token that is no comma.
fn end_of(tokens: &[Token]) -> usize {
    let last = tokens.iter().rfind(|token| token.kind != TokenKind::Comma);
    last.map_or(0, |token| token.span().end())
}
