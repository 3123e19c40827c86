//! Which flags of root descriptors and ranges go together.

use super::Validator;
use crate::diagnostic::{Code, Diagnostic};
use crate::model::{RangeFlags, ResourceKind, RootElement, Version};
use crate::schema::{Field, Shape};
use crate::sort::StableSort;

impl Validator<'_, '_> {
    pub(super) fn descriptor_flags(&mut self, index: usize, element: &RootElement) {
        let shape = element.shape();
        let Some((field, implied)) = shape.implied_by_1_0() else { return };
        // A root descriptor's flags are a subset of a range's.
        let flags = RangeFlags::from_bits_retain(element.get(field));
        if self.version == Version::V1_0 {
            if flags.bits() != implied {
                let message = format!(
                    "`{}` has `flags = {flags}`, but version 1.0 has no flags; \
                     target 1.1, or remove them",
                    element.title()
                );
                self.report(Code::NeedsVersion, index, field, message);
            }
            return;
        }

        let data = flags & RangeFlags::DATA;
        if shape == Shape::Range(ResourceKind::Sampler) && !data.is_empty() {
            let message = format!(
                "`{}` has `{data}`, but samplers point at no data; remove it",
                element.title()
            );
            let place = self.places.flag(index, field, data.bits());
            return self.findings.push(Diagnostic::new(Code::Conflict, place, message));
        }
        if flags.bits().count_ones() < 2 {
            return;
        }
        let conflict = |pair: RangeFlags| self.conflict(index, element, field, pair);
        let volatile = RangeFlags::DESCRIPTORS_VOLATILE;
        let bounds_checked = RangeFlags::DESCRIPTORS_STATIC_KEEPING_BUFFER_BOUNDS_CHECKS;
        if data.bits().count_ones() > 1 {
            self.findings.push(conflict(data));
        } else if flags.contains(volatile | RangeFlags::DATA_STATIC) {
            let note = "data cannot be static behind a descriptor that may change";
            self.findings.push(conflict(volatile | RangeFlags::DATA_STATIC).with_note(note));
        } else if flags.contains(volatile | bounds_checked) {
            self.report_dubious(conflict(volatile | bounds_checked));
        }
    }

    #[cold]
    fn conflict(
        &self,
        index: usize,
        element: &RootElement,
        field: Field,
        flags: RangeFlags,
    ) -> Diagnostic {
        let mut places: Vec<_> =
            flags.iter().map(|flag| self.places.flag(index, field, flag.bits())).collect();
        places.stable_sort();
        let message =
            format!("`{}` has `{flags}`, which contradict each other; keep one", element.title());
        let diagnostic = Diagnostic::new(Code::Conflict, places[1], message);
        if places[0] == places[1] {
            return diagnostic;
        }
        diagnostic.with_caption("contradicts the first").with_label(places[0], "the first flag")
    }
}
