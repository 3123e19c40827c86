//! What can be typed at a cursor.

use rootsig::Options;
use rootsig::diagnostic::Span;
use rootsig::editor::{Analysis, Completion};

use crate::File;
use crate::unfinished::first_word_of_macro;

impl File<'_> {
    /// Each with the span of the file that it replaces. `None` outside a signature, where it is
    /// worth asking again in the text [with its closing quote](crate::with_closing_quote).
    pub fn complete(&self, offset: usize) -> Option<Vec<Completion>> {
        self.in_signature(offset).or_else(|| self.first_elements(offset))
    }

    fn in_signature(&self, cursor: usize) -> Option<Vec<Completion>> {
        let (view, offset) = self.view_at(cursor)?;
        let placed = |mut completion: Completion| {
            completion.span = match completion.span.range().is_empty() {
                true => Span::at(cursor),
                false => view.exactly(completion.span)?,
            };
            Some(completion)
        };
        Some(view.analysis().complete(offset).into_iter().filter_map(placed).collect())
    }

    /// The elements that could make a signature of a macro that has its first letters at most.
    fn first_elements(&self, cursor: usize) -> Option<Vec<Completion>> {
        let word = first_word_of_macro(self.text(), cursor)?;
        let typed = self.text()[word.start..cursor].to_lowercase();
        let mut elements = Analysis::new("", &Options::default()).complete(0);
        elements.retain(|it| it.label.to_lowercase().starts_with(&typed));
        elements.iter_mut().for_each(|it| it.span = word.clone().into());
        (!elements.is_empty()).then_some(elements)
    }
}
