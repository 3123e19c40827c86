//! Fixes in a text that macros built: where they belong, and whether they can be trusted.

use std::ops::Range;

use rootsig::diagnostic::{Code, Diagnostic, Edit, Fix, Span};

use super::{NEAR_EXPANSIONS, Signature};
use crate::signatures::declaration::{ExpansionBoundary, Status};
use crate::signatures::elements::is_word_character;
use crate::source::keyword::Kind;
use crate::source::map::ExpansionId;
use crate::source::mapped_text::Run;

/// Bytes before an edit in which its element's keyword is looked for.
const NEARBY: usize = 4096;

impl Signature {
    /// Whether the files can be edited so that the text changes as a fix says, and nowhere else.
    /// They cannot where the text has a macro's literal twice.
    #[doc(hidden)]
    pub fn can_make_alone(&self, fix: &Fix) -> bool {
        let runs = &self.declaration.mapped.runs;
        let is_single = |own: &Run| runs.iter().filter(|run| run.place == own.place).count() == 1;
        fix.edits.iter().all(|edit| {
            self.editable_location_of(edit.place).is_some()
                && self.runs_of(edit.place).iter().all(is_single)
        })
    }

    /// Drops the fixes that have no place, and leaves as suggestions those that another use of a
    /// macro, or another variant, could make wrong.
    pub(super) fn review_fixes(&self, diagnostic: &mut Diagnostic) {
        if diagnostic.code == Code::Overlap {
            diagnostic.fixes.retain(|fix| self.can_make_alone(fix));
        }
        let is_all_seen = self.is_whole() && self.declaration.status != Status::Untaken;
        let place = diagnostic.place;
        diagnostic.fixes.retain_mut(|fix| {
            fix.edits.iter_mut().all(|edit| {
                let grounds = self.grounds_of(edit);
                let has_place = self.place_separator(edit, place);
                fix.is_safe &= is_all_seen && grounds.is_some_and(|it| self.is_fixed(it, edit));
                has_place
            })
        });
    }

    /// Keeps a `,` that goes before `next` out of a macro that ends there, since the macro's other
    /// uses may have their own. False if it has no better place.
    fn place_separator(&self, edit: &mut Edit, next: Span) -> bool {
        let before = self.expansion_of(edit.place);
        let after = self.expansion_of(next);
        if edit.text != "," || !edit.place.range().is_empty() || self.holds(before, after) {
            return true;
        }
        let Some(first) = self.text().get(next.start()..=next.start()) else { return false };
        *edit = Edit::new((next.start()..next.start() + 1).into(), format!(", {first}"));
        self.holds(after, before)
    }

    fn holds(&self, outer: Option<ExpansionId>, inner: Option<ExpansionId>) -> bool {
        outer == inner
            || self.source_map.chain(inner).take(NEAR_EXPANSIONS).any(|it| it.parent == outer)
    }

    /// The text that shows an edit to be right. `None` if that could go on past this signature.
    fn grounds_of(&self, edit: &Edit) -> Option<Range<usize>> {
        let text = self.text();
        let old = text.get(edit.place.range())?;
        let is_word = |it: &str| !it.is_empty() && it.chars().all(is_word_character);
        let before = &text[..edit.place.start()];
        let after = &text[edit.place.end()..];
        let is_respelling =
            is_word(old) && (is_word(&edit.text) || edit.text.is_empty() && old.ends_with('_'));
        if is_respelling {
            return Some(edit.place.range());
        }
        let before = before.trim_ascii_end();
        let after = after.trim_ascii_start();
        // A macro that is checked alone may be part of another signature.
        if self.kind() == Kind::Macro && (before.is_empty() || after.is_empty()) {
            return None;
        }
        let start = match edit.text.trim() {
            "," => before.len().saturating_sub(1),
            _ => innermost_opening(before).unwrap_or(before.len()).saturating_sub(1),
        };
        Some(start..text.len() - after.len() + 1)
    }

    /// Whether a range reads the same in every use and variant of the macro that holds an edit.
    fn is_fixed(&self, range: Range<usize>, edit: &Edit) -> bool {
        let holder = self.expansion_of(edit.place);
        let runs = self.runs_of((range.start..range.end.min(self.text().len())).into());
        let is_held = |inner: Option<ExpansionId>| {
            let mut between = self.source_map.chain_ids(inner).take(NEAR_EXPANSIONS);
            self.holds(holder, inner)
                && !between.any(|id| Some(id) > holder && self.source_map.may_vary(id))
        };
        let boundaries = &self.declaration.boundaries;
        let first = boundaries.partition_point(|boundary| boundary.offset <= range.start);
        let may_vary = |boundary: &ExpansionBoundary| {
            boundary.expansion.is_none_or(|id| self.source_map.may_vary(id))
        };
        runs.iter().all(|run| is_held(run.expansion))
            && !boundaries[first..]
                .iter()
                .take_while(|boundary| boundary.offset < range.end)
                .any(may_vary)
    }
}

/// The offset of the last `(` that is still open at the end of a text.
fn innermost_opening(text: &str) -> Option<usize> {
    let mut closed = 0;
    for (offset, byte) in text.bytes().enumerate().rev().take(NEARBY) {
        match byte {
            b'(' if closed == 0 => return Some(offset),
            b'(' => closed -= 1,
            b')' => closed += 1,
            _ => {}
        }
    }
    None
}
