//! What an editor shows about a signature's text, which may be unfinished or wrong.
//!
//! ```
//! let text = "CBV(b0), CBV(";
//! let options = rootsig::Options::default();
//! let completions = rootsig::editor::Analysis::new(text, &options).complete(text.len());
//! assert_eq!(completions[0].label, "b1");
//! ```

mod change;
mod complete;
mod hover;
mod site;
mod word;

pub use complete::Completion;

use crate::diagnostic::Span;
use crate::explain::Explanation;
use crate::layout::Layout;
use crate::limits::MAX_FILE_BYTES;
use crate::model::{Binding, Description};
use crate::options::Options;
use crate::places::Places;
use crate::schema::{Field, Shape};
use crate::syntax::{self, Call, Items, Token, TokenKind, Tree, TreeNode};

/// A text, read as far as it can be.
pub struct Analysis<'a> {
    tree: Tree<'a>,
    options: &'a Options,
    description: Description,
    places: Places,
    layout: Layout,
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
        let tree = Tree::parse(text);
        let mut draft = syntax::lower(&tree, options);
        draft.apply_context();
        let layout = draft.description.layout();
        Self { tree, options, description: draft.description, places: draft.places, layout }
    }

    /// Each word that means something where it stands, in order.
    pub fn roles(&self) -> impl Iterator<Item = (Span, Role)> {
        let mut roles = Vec::new();
        self.collect_roles(self.tree.items(), None, &mut roles);
        roles.into_iter()
    }

    /// The elements that are spelt in the text.
    pub fn symbols(&self) -> Vec<Symbol> {
        let mut indices = 0..;
        let symbols = self.description.nodes().map(|node| Symbol {
            index: node.is_parameter().then(|| indices.next()).flatten(),
            ranges: node.ranges().map(|(index, ..)| self.symbol(index)).collect(),
            ..self.symbol(node.index)
        });
        symbols.filter(|symbol| !symbol.span.range().is_empty()).collect()
    }

    /// The layout of as much as could be read.
    pub fn explain(&self) -> Explanation<'_> {
        self.description.explain()
    }

    /// The element behind one of the [explanation's](Self::explain) bindings, unless a mistake
    /// leaves its registers in doubt.
    pub fn binder(&self, binding: &Binding) -> Option<Symbol> {
        let index = Some(binding.element).filter(|&it| it < self.description.elements.len())?;
        self.places.sure_of(index, &[Field::Register, Field::Space]).then(|| self.symbol(index))
    }

    /// What the signature takes of its budget, in a few words.
    pub fn total_cost(&self) -> String {
        match self.layout.record {
            Some(record) => format!("{}-byte shader record", record.size),
            None => format!("{} of {} DWORDs", self.layout.cost, Layout::MAX_COST),
        }
    }

    fn symbol(&self, index: usize) -> Symbol {
        Symbol {
            title: self.description.elements[index].title(),
            span: self.places.element(index),
            index: None,
            ranges: Vec::new(),
        }
    }

    /// `shape` is that of the call that holds the items.
    fn collect_roles(&self, items: Items, shape: Option<Shape>, roles: &mut Vec<(Span, Role)>) {
        let with_role = |token: &Token, field| Some((token.span(), self.role(token, field)?));
        for item in items {
            match item.node {
                TreeNode::Call(call) => {
                    roles.extend(with_role(call.keyword(), None));
                    self.collect_roles(call.items(), call.shape, roles);
                }
                TreeNode::Argument(argument) => {
                    let field = shape.and_then(|shape| argument.field(shape, self.tree.text));
                    roles.extend(argument.tokens.iter().filter_map(|it| with_role(it, field)));
                }
                TreeNode::Stray(_) => {}
            }
        }
    }

    /// What a token is, in an argument that sets `field`.
    fn role(&self, token: &Token, field: Option<Field>) -> Option<Role> {
        match (token.kind, field) {
            (TokenKind::Keyword(_), _) => Some(Role::Element),
            (TokenKind::Key, Some(_)) => Some(Role::Argument),
            (TokenKind::Word, Some(field)) if field.takes(token.text(self.tree.text)) => {
                Some(Role::Value)
            }
            (TokenKind::Register, _) => Some(Role::Register),
            (TokenKind::Number, _) => Some(Role::Number),
            _ => None,
        }
    }

    /// The index of the element that a call was read into.
    fn index_of(&self, call: &Call) -> Option<usize> {
        (0..self.description.elements.len())
            .find(|&index| self.places.element(index) == call.span())
    }
}
