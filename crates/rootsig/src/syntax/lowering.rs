//! The state that lowering carries from one node of the tree to the next.

use super::recovery::Recovery;
use super::tree::Call;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::model::RootElement;
use crate::schema::{FieldSet, Shape};
use crate::signature::Draft;
use crate::text::quote;

pub(super) struct Lowering<'t, 'o> {
    pub text: &'t str,
    pub draft: Draft<'o>,
    pub recovery: Recovery<'t>,
}

/// Whether an item was understood well enough to expect a comma after it.
pub(super) type Understood = bool;

/// What reported mistakes leave unknown about a call. Nothing is reported that depends on it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Unknown {
    Nothing,
    /// Whether it is inside a table.
    Place,
    /// Which element it is.
    Shape,
}

impl Unknown {
    pub fn place_if(condition: bool) -> Self {
        if condition { Self::Place } else { Self::Nothing }
    }
}

/// An element being filled in.
pub(super) struct Filling<'c, 't> {
    pub call: &'c Call<'t>,
    pub shape: Shape,
    pub unknown: Unknown,
    /// The fields that reported mistakes leave in doubt.
    pub doubts: FieldSet,
    pub element: RootElement,
    pub given: FieldSet,
}

impl<'t> Lowering<'t, '_> {
    pub fn slice(&self, span: Span) -> &'t str {
        &self.text[span.range()]
    }

    pub fn quote(&self, span: Span) -> String {
        quote(self.slice(span))
    }

    /// Reports a form that both of Microsoft's compilers refuse.
    pub fn not_in_dxc_or_fxc(&mut self, span: Span, form: &str, advice: &str) {
        self.draft.findings.unportable(&[Code::NotInDxc, Code::NotInFxc], span, form, advice);
    }

    /// Reports a form that Clang refuses and DXC takes.
    pub fn not_in_clang(&mut self, span: Span, form: &str, advice: &str) {
        self.draft.findings.unportable(&[Code::NotInClang], span, form, advice);
    }

    /// Reports a mistake in a value, which then has no word.
    #[cold]
    pub fn refuse<T>(&mut self, diagnostic: Diagnostic) -> Option<T> {
        self.draft.misread(diagnostic);
        None
    }
}
