//! What can be typed at a cursor.

use rootsig::Options;
use rootsig::diagnostic::Span;
use rootsig::editor::{Analysis, Completion};

use crate::File;
use crate::unfinished::first_literal_of_macro;

impl File<'_> {
    /// Each with the span of the file that it replaces, which holds the cursor and stays in its
    /// literal. `None` outside a signature, where it is worth asking again in the text
    /// [with its closing quote](crate::with_closing_quote).
    pub fn complete(&self, offset: usize) -> Option<Vec<Completion>> {
        self.in_signature(offset).or_else(|| self.first_elements(offset))
    }

    fn in_signature(&self, cursor: usize) -> Option<Vec<Completion>> {
        let (view, offset) = self.view_at(cursor)?;
        let placed = |mut completion: Completion| {
            completion.span = match completion.span.range().is_empty() {
                true => Span::at(cursor),
                // Literals are joined, so the word may be spelt in another one.
                false => view.exactly(completion.span).filter(|it| it.touches(cursor))?,
            };
            Some(completion)
        };
        Some(view.analysis().complete(offset).into_iter().filter_map(placed).collect())
    }

    /// The elements that could make a signature of a macro that has its first letters at most.
    fn first_elements(&self, cursor: usize) -> Option<Vec<Completion>> {
        let literal = first_literal_of_macro(self.text(), cursor)?;
        let typed = self.text()[literal.start..cursor].to_lowercase();
        let options = Options::default();
        let mut elements =
            Analysis::new(&self.text()[literal.clone()], &options).complete(typed.len());
        elements.retain(|it| it.label.to_lowercase().starts_with(&typed));
        for element in &mut elements {
            element.span = (literal.start..literal.start + element.span.end()).into();
        }
        (!elements.is_empty()).then_some(elements)
    }
}
