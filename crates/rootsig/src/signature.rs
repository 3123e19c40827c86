//! From a reader's draft to a validated signature, or to the errors that prevent one.

use std::ops::Deref;

use crate::diagnostic::{Code, Diagnostic, Span};
use crate::error::Error;
use crate::findings::Findings;
use crate::limits::MAX_ELEMENTS;
use crate::model::{Description, RootElement, RootFlags, Version};
use crate::options::{Context, Options};
use crate::places::Places;
use crate::schema::{FieldSet, Shape};
use crate::{convert, lint, validate};

/// A signature that has passed validation, and so can be written in any format.
///
/// It dereferences to its [`Description`], and two are equal if their descriptions are.
#[derive(Clone, Debug)]
pub struct RootSignature {
    description: Description,
    pub(crate) places: Places,
    diagnostics: Vec<Diagnostic>,
}

impl RootSignature {
    /// Warnings and notes, in the order of the input.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The same signature, with a local one's arguments laid out in this kind of record.
    #[must_use]
    pub fn with_record(&self, kind: crate::RecordKind) -> Self {
        Self { description: self.description.with_record(kind), ..self.clone() }
    }

    /// Where in the input the element at `index` came from.
    pub fn span_of(&self, index: usize) -> Option<Span> {
        (index < self.elements.len()).then(|| self.places.element(index))
    }

    /// The same signature, for a reader that has reworded its diagnostics and whose places they alone
    /// needed. Its spans then count elements.
    pub(crate) fn restated(self, diagnostics: Vec<Diagnostic>) -> Self {
        Self { places: Places::default(), diagnostics, ..self }
    }
}

impl Deref for RootSignature {
    type Target = Description;

    fn deref(&self) -> &Description {
        &self.description
    }
}

impl PartialEq for RootSignature {
    fn eq(&self, other: &Self) -> bool {
        self.description == other.description
    }
}

/// What a reader has found so far. Every form of input becomes one of these.
pub(crate) struct Draft<'a> {
    pub description: Description,
    pub places: Places,
    pub findings: Findings<'a>,
    /// The version to convert to.
    pub target: Option<Version>,
    /// Whether the input may hold values that have no name, which source text cannot.
    pub has_raw_values: bool,
    is_misread: bool,
    is_over_limit: bool,
}

impl<'a> Draft<'a> {
    pub fn new(version: Version, options: &'a Options) -> Self {
        Self {
            description: Description {
                record_kind: options.record.unwrap_or_default(),
                ..Description::new(version, Vec::new())
            },
            places: Places::default(),
            findings: Findings::new(options),
            target: options.target,
            has_raw_values: true,
            is_misread: false,
            is_over_limit: false,
        }
    }

    pub fn reserve(&mut self, elements: usize, values: usize) {
        self.description.elements.reserve(elements);
        self.places = Places::with_capacity(elements, values);
    }

    /// An element with the defaults of the version being read.
    #[inline]
    pub fn blank(&self, shape: Shape) -> RootElement {
        shape.blank(self.description.version, self.findings.options.compat)
    }

    /// Adds an element, with the values marked in `places` since the last one.
    #[inline]
    pub fn push(&mut self, element: RootElement, span: Span, doubts: FieldSet) {
        if self.description.elements.len() == MAX_ELEMENTS {
            self.refuse_excess(span);
        }
        self.description.elements.push(element);
        self.places.push(span, doubts);
    }

    /// Reports the first element past the limit.
    #[cold]
    pub fn refuse_excess(&mut self, span: Span) {
        let message = format!("the signature exceeds the limit of {MAX_ELEMENTS} elements");
        self.misread(Diagnostic::new(Code::Limit, span, message));
    }

    /// Reports a mistake that kept part of the input from being read.
    #[cold]
    pub fn misread(&mut self, diagnostic: Diagnostic) {
        self.is_misread = true;
        self.is_over_limit |= diagnostic.code == Code::Limit;
        self.findings.push(diagnostic);
    }

    pub fn is_misread(&self) -> bool {
        self.is_misread
    }

    /// Whether a limit was exceeded, after which a reader should stop.
    pub fn is_full(&self) -> bool {
        self.findings.is_full() || self.is_over_limit
    }

    /// Everything reported so far, if a limit was exceeded.
    pub fn check_limits(&mut self) -> Result<(), Error> {
        if !self.is_full() {
            return Ok(());
        }
        let fresh = Findings::new(self.findings.options);
        Err(Error::new(std::mem::replace(&mut self.findings, fresh).finish()))
    }

    /// For a reader of a flat list, in which a table's count of ranges can be wrong.
    pub fn check_tables_are_whole(&mut self) {
        for (index, message) in validate::broken_tables(&self.description.elements) {
            let place = self.places.element(index);
            self.misread(Diagnostic::new(Code::MisplacedElement, place, message));
        }
    }

    /// Validates, converts to the target version, and lints.
    pub fn finish(mut self) -> Result<RootSignature, Error> {
        if !self.is_full() {
            self.apply_context();
            let Self { description, places, findings, target, has_raw_values, .. } = &mut self;
            validate::validate(description, places, *has_raw_values, findings);
            convert::to_target(
                description,
                target.unwrap_or(description.version),
                places,
                findings,
            );
            lint::lint(description, places, findings);
        }
        let Self { description, places, findings, is_misread, .. } = self;
        if findings.has_errors() {
            let description = (!is_misread).then_some(description);
            return Err(Error::invalid(findings.finish(), description));
        }
        Ok(RootSignature { description, places, diagnostics: findings.finish() })
    }

    /// Adds the flag that a `LocalRootSignature` implies.
    pub fn apply_context(&mut self) {
        if self.findings.options.context != Context::Local {
            return;
        }
        let local = RootFlags::LOCAL_ROOT_SIGNATURE;
        if let Some((index, flags)) = self.description.flags_element() {
            self.description.elements[index] = (flags | local).into();
        } else {
            self.description.elements.insert(0, local.into());
            self.places.prepend_implied();
        }
    }
}

/// Builds a signature from elements, with the same checks as for text.
///
/// The elements are taken as version 1.2 and converted to the target. A diagnostic's span
/// [counts elements](crate::diagnostic::Extent::Elements): `2..3` is the third.
///
/// ```
/// use rootsig::{DescriptorTable, DescriptorTableClause, ResourceKind, RootDescriptor};
///
/// let elements = [
///     DescriptorTableClause::new(ResourceKind::Srv, 0, 4).into(),
///     DescriptorTable::new(1).into(),
///     RootDescriptor::new(ResourceKind::Srv, 3).into(),
/// ];
/// let error = rootsig::build(elements, &Default::default()).unwrap_err();
/// let overlap = &error.diagnostics()[0];
/// assert_eq!(overlap.code.name(), "overlap");
/// assert_eq!((overlap.place.start(), overlap.labels[0].place.start()), (2, 0));
/// ```
pub fn build(
    elements: impl IntoIterator<Item = RootElement>,
    options: &Options,
) -> Result<RootSignature, Error> {
    let options = Options { target: Some(options.target.unwrap_or_default()), ..options.clone() };
    let mut draft = Draft::new(Version::NEWEST, &options);
    for (index, element) in elements.into_iter().enumerate().take(MAX_ELEMENTS + 1) {
        draft.push(element, Span::element(index), FieldSet::default());
    }
    draft.check_tables_are_whole();
    draft.finish()
}
