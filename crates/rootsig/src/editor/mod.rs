//! What an editor shows about a signature's text, which may be unfinished or wrong.
//!
//! ```
//! let (text, options) = ("CBV(b0), CBV(", rootsig::Options::default());
//! let completions = rootsig::editor::Analysis::new(text, &options).complete(text.len());
//! assert_eq!(completions[0].label, "b1");
//! ```

mod complete;
mod hover;
mod walk;

pub use complete::Completion;

use crate::diagnostic::Span;
use crate::layout::Layout;
use crate::limits::MAX_FILE_BYTES;
use crate::model::Description;
use crate::options::Options;
use crate::places::Places;
use crate::syntax::{self, Kind};
use walk::Step;

/// A text, read as far as it can be.
pub struct Analysis<'a> {
    text: &'a str,
    options: &'a Options,
    description: Description,
    places: Places,
    layout: Layout,
    steps: Vec<Step>,
}

/// What a word is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// An element's keyword.
    Element,
    /// An argument's name.
    Argument,
    /// A named value or a flag.
    Value,
    /// A register.
    Register,
    /// A number.
    Number,
}

/// A top-level element, for an outline.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Symbol {
    /// Such as `SRV(t0)`.
    pub title: String,
    /// All of its text.
    pub span: Span,
    /// Its index, if it is a root parameter.
    pub index: Option<usize>,
    /// A table's ranges.
    pub ranges: Vec<Symbol>,
}

impl<'a> Analysis<'a> {
    /// Reads a text. One past the limit on size is taken as empty.
    pub fn new(text: &'a str, options: &'a Options) -> Self {
        let text = if text.len() > MAX_FILE_BYTES { "" } else { text };
        let mut draft = syntax::read(text, options);
        draft.apply_context();
        let layout = draft.description.layout();
        Self {
            text,
            options,
            description: draft.description,
            places: draft.places,
            layout,
            steps: walk::steps(text),
        }
    }

    /// Each word that means something where it stands, in order.
    pub fn roles(&self) -> impl Iterator<Item = (Span, Role)> {
        self.steps.iter().filter_map(|step| Some((step.token.span, self.role(step)?)))
    }

    /// The elements that are spelt in the text.
    pub fn symbols(&self) -> Vec<Symbol> {
        let symbol = |index: usize| Symbol {
            title: self.description.elements[index].title(),
            span: self.places.element(index),
            index: None,
            ranges: Vec::new(),
        };
        let mut indices = 0..;
        let symbols = self.description.nodes().map(|node| Symbol {
            index: node.is_parameter().then(|| indices.next()).flatten(),
            ranges: node.ranges().map(|(index, ..)| symbol(index)).collect(),
            ..symbol(node.index)
        });
        symbols.filter(|symbol| !symbol.span.range().is_empty()).collect()
    }

    /// What the signature takes of its budget, in a few words.
    pub fn total_cost(&self) -> String {
        match self.layout.record {
            Some(record) => format!("{}-byte shader record", record.size),
            None => format!("{} of {} DWORDs", self.layout.cost, Layout::MAX_COST),
        }
    }

    fn word(&self, step: &Step) -> &'a str {
        &self.text[step.token.span.range()]
    }

    fn role(&self, step: &Step) -> Option<Role> {
        match step.token.kind {
            Kind::Call(shape) => shape.map(|_| Role::Element),
            Kind::Key => step.field.map(|_| Role::Argument),
            Kind::Word => {
                step.field.filter(|field| field.takes(self.word(step))).map(|_| Role::Value)
            }
            Kind::Register => Some(Role::Register),
            Kind::Number => Some(Role::Number),
            _ => None,
        }
    }
}
