//! Places in an input.

use std::ops::Range;

/// A place in an input: some of its bytes, some of its elements, or all of it.
///
/// [`Span::extent`] says which, and [`Source::at`](super::Source::at) takes any.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    start: u32,
    end: u32,
    unit: Unit,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Unit {
    #[default]
    Byte,
    Element,
    Input,
}

/// What a [`Span`] covers.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Extent {
    /// Bytes of a text or a binary.
    Bytes(Range<usize>),
    /// Indices in a list of elements, where there is no text.
    Elements(Range<usize>),
    /// The input as a whole.
    Whole,
}

impl Span {
    /// The input as a whole. Its offsets are 0.
    pub const WHOLE: Self = Self { start: 0, end: 0, unit: Unit::Input };

    /// The empty span at byte `offset`.
    pub fn at(offset: usize) -> Self {
        Self::from(offset..offset)
    }

    pub(crate) fn element(index: usize) -> Self {
        Self { unit: Unit::Element, ..Self::from(index..index + 1) }
    }

    /// What the span covers.
    pub const fn extent(self) -> Extent {
        match self.unit {
            Unit::Byte => Extent::Bytes(self.range()),
            Unit::Element => Extent::Elements(self.range()),
            Unit::Input => Extent::Whole,
        }
    }

    /// The same place, in an input that has `bytes` more before it.
    pub(crate) fn shifted(self, bytes: usize) -> Self {
        (self.start() + bytes..self.end() + bytes).into()
    }

    /// The first offset in the span.
    pub const fn start(self) -> usize {
        self.start as usize
    }

    /// The first offset after the span.
    pub const fn end(self) -> usize {
        self.end as usize
    }

    /// The span as a range, for slicing.
    pub const fn range(self) -> Range<usize> {
        self.start()..self.end()
    }

    /// The span from the start of this one to the end of `last`.
    pub const fn to(self, last: Self) -> Self {
        Self { end: last.end, ..self }
    }

    /// The least span that holds both this one and `other`.
    pub fn cover(self, other: Self) -> Self {
        Self { start: self.start.min(other.start), end: self.end.max(other.end), ..self }
    }

    /// Whether all of `inner` is in the span.
    pub const fn contains(self, inner: Self) -> bool {
        self.start <= inner.start && inner.end <= self.end
    }

    /// Whether a cursor at `offset` is in the span or at either end of it.
    pub const fn touches(self, offset: usize) -> bool {
        self.start() <= offset && offset <= self.end()
    }
}

impl From<Range<usize>> for Span {
    /// Bytes. Their offsets fit, since inputs are at most
    /// [`MAX_FILE_BYTES`](crate::limits::MAX_FILE_BYTES).
    fn from(range: Range<usize>) -> Self {
        Self { start: range.start as u32, end: range.end as u32, unit: Unit::Byte }
    }
}

#[cfg(test)]
mod tests {
    use super::Span;

    #[test]
    fn spans_of_different_units_differ() {
        assert_ne!(Span::WHOLE, Span::at(0));
        assert_ne!(Span::element(2), Span::from(2..3));
    }
}
