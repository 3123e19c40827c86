//! Edits that make an element's text say something else, and leave the rest as it is written.

use super::token::{Token, TokenKind, span_of};
use super::tree::{Call, Tree};
use crate::diagnostic::{Edit, Fix, Span};
use crate::model::{RootElement, RootFlags, StaticSampler};
use crate::schema::Field;
use crate::sort::StableSort;

impl Tree<'_> {
    /// The suggestion to turn `old`, which is spelt at `span`, into `new`, which has its shape.
    pub fn rewrite(&self, span: Span, old: &RootElement, new: &RootElement) -> Option<Fix> {
        let call = self.call_at(span).filter(|it| it.is_closed && old.shape() == new.shape())?;
        let (steps, edits, appended) = Default::default();
        let mut rewriter = Rewriter { tree: self, call, steps, edits, appended };
        if let (RootElement::RootFlags(old), RootElement::RootFlags(new)) = (old, new) {
            rewriter.flags(*old, *new)?;
        } else {
            for &field in old.shape().fields().iter().filter(|&&it| old.get(it) != new.get(it)) {
                rewriter.field(field, new)?;
            }
        }
        let Rewriter { steps, mut edits, appended, .. } = rewriter;
        if let [.., last, _close] = call.tokens
            && !appended.is_empty()
        {
            edits.push(Edit::new(Span::at(last.span().end()), appended));
        }
        edits.stable_sort_by_key(|edit| edit.place);
        (!edits.is_empty()).then(|| Fix { message: steps.join(" and "), edits, is_safe: false })
    }
}

struct Rewriter<'t> {
    tree: &'t Tree<'t>,
    call: Call<'t>,
    /// What the edits do, in words.
    steps: Vec<String>,
    edits: Vec<Edit>,
    /// What goes after the last token before the `)`.
    appended: String,
}

impl Rewriter<'_> {
    fn field(&mut self, field: Field, new: &RootElement) -> Option<()> {
        let mut arguments = self.call.arguments();
        let written = arguments.find(|it| it.field(new.shape(), self.tree.text) == Some(field));
        match written {
            // Left in, it would suggest that the sampler compares.
            Some(argument) if field == Field::ComparisonFunc && has_default_comparison(new) => {
                self.steps.push(format!("remove `{}`", field.name()));
                return self.remove(argument.span(), TokenKind::Comma);
            }
            Some(argument) => {
                let value = Some(argument.value()).filter(|it| !it.is_empty())?;
                self.edits.push(Edit::new(span_of(value), new.spell(field)));
            }
            None if field.is_named() => self.appended += &format!(", {}", new.argument(field)),
            None => return None,
        }
        self.steps.push(format!("write `{}`", new.argument(field)));
        Some(())
    }

    fn flags(&mut self, old: RootFlags, new: RootFlags) -> Option<()> {
        let added = new - old;
        let removed = old - new;
        let tokens = self.call.arguments().next().map(|it| it.tokens);
        for (verb, flags) in [("add", added), ("remove", removed)] {
            self.steps.extend((!flags.is_empty()).then(|| format!("{verb} `{flags}`")));
        }
        let is_removed = |token: &&Token| {
            let name = RootFlags::NAMES.by_spelling(token.text(self.tree.text));
            name.is_some_and(|it| it.value & removed.bits() != 0)
        };
        let gone: Vec<&Token> = tokens.into_iter().flatten().filter(is_removed).collect();
        match (tokens, &gone[..]) {
            (None, _) => self.appended = new.to_string(),
            (Some(_), []) if !old.is_empty() => self.appended = format!(" | {added}"),
            (Some([_, _, ..]), [only]) if added.is_empty() => {
                self.remove(only.span(), TokenKind::Pipe)?;
            }
            (Some(all), _) => {
                let all_flags = RootElement::from(new).spell(Field::RootFlags);
                self.edits.push(Edit::new(span_of(all), all_flags));
            }
        }
        Some(())
    }

    /// Takes out an item of a list and one separator, in two edits, since in HLSL they may be in
    /// two literals.
    fn remove(&mut self, item: Span, separator: TokenKind) -> Option<()> {
        let tokens = self.call.tokens;
        let before = &tokens[..tokens.partition_point(|it| it.span().start() < item.start())];
        let after = &tokens[tokens.partition_point(|it| it.span().start() < item.end())..];
        let (mark, gap) = match (before, after) {
            ([.., previous, mark], _) if mark.kind == separator => {
                (mark, previous.span().end()..item.start())
            }
            (_, [mark, next, ..]) if mark.kind == separator => {
                (mark, item.end()..next.span().start())
            }
            _ => return None,
        };
        let has_comment = self.tree.text[gap.clone()].trim_ascii() != mark.text(self.tree.text);
        let gap = if has_comment { mark.span() } else { gap.into() };
        self.edits.extend([Edit::new(gap, ""), Edit::new(item, "")]);
        Some(())
    }
}

fn has_default_comparison(element: &RootElement) -> bool {
    element.get(Field::ComparisonFunc) == StaticSampler::new(0).comparison_func.bits()
}
