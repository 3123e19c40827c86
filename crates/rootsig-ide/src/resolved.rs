//! The links between resources and signatures, of all of a file's includers together.

use std::collections::HashSet;

use rootsig::Visibility;
use rootsig::diagnostic::{Location, Span};
use rootsig_fs::FileId;
use rootsig_hlsl::Registered;
use rootsig_input::Entry;

use crate::File;
use crate::binding_map::{BindingMap, Confidence, Link};
use crate::snapshot::Includer;

/// A link, with what its indices stand for.
#[derive(Clone, Copy)]
pub(crate) struct ResolvedBinding<'a> {
    pub includer: Includer<'a>,
    pub link: &'a Link,
    pub resource: &'a Registered,
    pub signature: &'a Entry,
}

impl<'a> File<'a> {
    /// For a resource that any includer uses, the guesses of the others are left out.
    pub(crate) fn bindings(&self) -> Vec<ResolvedBinding<'a>> {
        let mut bindings: Vec<ResolvedBinding> =
            self.includers.iter().flat_map(|&it| ResolvedBinding::all_of(it)).collect();
        let is_used = |binding: &ResolvedBinding| binding.link.confidence != Confidence::Unused;
        let used: HashSet<_> =
            bindings.iter().filter(|it| is_used(it)).map(ResolvedBinding::identity).collect();
        bindings.retain(|binding| is_used(binding) || !used.contains(&binding.identity()));
        bindings
    }

    /// The bindings into any of these elements of the file.
    pub(crate) fn bindings_into(&self, elements: &[Span]) -> Vec<ResolvedBinding<'a>> {
        let elements: HashSet<&Span> = elements.iter().collect();
        let element_of = |binding: &ResolvedBinding| binding.includer.here(&binding.element()?);
        let mut bindings = self.bindings();
        bindings.retain(|binding| element_of(binding).is_some_and(|it| elements.contains(&it)));
        bindings
    }

    /// The bindings of the resources that are declared with this `register(…)` of the file.
    pub(crate) fn bindings_from(&self, register: Span) -> Vec<ResolvedBinding<'a>> {
        let mut bindings = self.bindings();
        bindings.retain(|binding| binding.register() == Some(register));
        bindings
    }
}

impl<'a> ResolvedBinding<'a> {
    fn all_of(includer: Includer<'a>) -> impl Iterator<Item = Self> {
        let BindingMap { resources, links } = includer.binding_map();
        let resolve = move |link: &'a Link| Self {
            includer,
            link,
            resource: &resources[link.resource],
            signature: &link.entry,
        };
        links.iter().map(resolve)
    }

    pub fn name(&self) -> &'a str {
        self.resource.resource.name.as_deref().unwrap_or_default()
    }

    /// What is the same for a resource in every includer, however each spells its file's folder.
    pub fn identity(&self) -> (&'a str, Option<(&'a FileId, Option<Span>)>) {
        (self.name(), self.includer.snapshot.place(&self.resource.name))
    }

    /// The resource's `register(…)`, if it is in the file.
    pub fn register(&self) -> Option<Span> {
        self.includer.here(&self.resource.register)
    }

    /// The range, parameter or static sampler that binds it.
    pub fn element(&self) -> Option<Location> {
        Some(self.signature.location_of(self.link.slot.as_ref()?.element.span))
    }

    /// The descriptors before it in its table.
    pub fn offset(&self) -> Option<u64> {
        self.link.slot.as_ref()?.binding.offset_of(self.link.registers.first)
    }

    /// Where a program puts it, such as `parameter 1, offset 3, pixel`.
    pub fn position(&self) -> Option<String> {
        let slot = self.link.slot.as_ref()?;
        let mut words = vec![match slot.binding.parameter {
            Some(index) => format!("parameter {index}"),
            None => "static sampler".to_owned(),
        }];
        words.extend(self.offset().map(|offset| format!("offset {offset}")));
        words.push(match (slot.record_offset, slot.binding.visibility) {
            (Some(byte), _) => format!("record byte {byte}"),
            (None, Visibility::ALL) => "all stages".to_owned(),
            (None, one) => one.stage_name(),
        });
        Some(words.join(", "))
    }
}
