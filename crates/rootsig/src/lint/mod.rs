//! Lints on a signature's meaning: what compiles, but that Direct3D refuses or nobody means.

mod fxc;
mod sampler;
mod tier;

use crate::diagnostic::{Code, Diagnostic};
use crate::findings::Findings;
use crate::layout::{Layout, Record};
use crate::model::{
    Description, Node, RangeFlags, RecordKind, RootElement, RootFlags, Version, Visibility,
};
use crate::places::Places;
use crate::schema::Field;

pub(crate) fn lint(description: &Description, places: &Places, findings: &mut Findings) {
    let (flags_index, flags) = description.flags_element().unwrap_or_default();
    let mut linter = Linter { description, places, findings, flags, flags_index };
    let mut cost = 0;
    let mut samplers = 0;
    for node in description.nodes() {
        cost += node.cost();
        match node.element {
            RootElement::RootFlags(_) => continue,
            RootElement::StaticSampler(sampler) => {
                samplers += 1;
                linter.sampler(node.index, sampler);
            }
            _ => linter.parameter(node),
        }
        if linter.is_local() {
            linter.local_visibility(node);
        }
    }
    if linter.is_local() {
        linter.local_flags();
        linter.local_size();
    } else if cost > Layout::MAX_COST {
        linter.root_cost(cost);
    }
    linter.sampler_count(samplers);
    linter.unbounded_static();
    linter.binding_tier();
    linter.not_in_fxc();
}

struct Linter<'a, 'o> {
    description: &'a Description,
    places: &'a Places,
    findings: &'a mut Findings<'o>,
    flags: RootFlags,
    /// The element that holds `flags`, if any are set.
    flags_index: usize,
}

impl Linter<'_, '_> {
    /// Reports an element as a whole.
    #[cold]
    fn report(&mut self, code: Code, index: usize, message: String) {
        self.findings.push(Diagnostic::new(code, self.places.element(index), message));
    }

    fn is_local(&self) -> bool {
        self.flags.contains(RootFlags::LOCAL_ROOT_SIGNATURE)
    }

    fn parameter(&mut self, node: Node) {
        let is_empty = match node.element {
            RootElement::RootConstants(constants) => constants.num_constants == 0,
            RootElement::DescriptorTable(_) => node.clauses.is_empty(),
            _ => false,
        };
        if is_empty && self.places.sure_of(node.index, &[Field::NumConstants]) {
            let lack = if node.cost() == 0 { "has 0 constants" } else { "has no range" };
            let message = format!(
                "`{}` {lack}, so it binds nothing; fill it or remove it",
                node.element.title()
            );
            self.report(Code::EmptyParameter, node.index, message);
        }

        self.sampler_ranges(node);

        let visibility = node.element.visibility();
        let denial = self.flags & visibility.deny_flag();
        if !denial.is_empty() {
            let message = format!(
                "`{}` is visible only to the {} stage, which `{denial}` shuts out; \
                 remove one of them",
                node.element.title(),
                visibility.stage_name()
            );
            let flag = self.places.flag(self.flags_index, Field::RootFlags, denial.bits());
            let diagnostic =
                Diagnostic::new(Code::DeniedParameter, self.places.element(node.index), message);
            self.findings.push(
                diagnostic
                    .with_caption("no stage can use this")
                    .with_label(flag, "denies that stage"),
            );
        }
    }

    #[cold]
    fn root_cost(&mut self, total: u64) {
        let mut spent = 0;
        let Some(last_straw) = self.description.parameters().find(|node| {
            spent += node.cost();
            spent > Layout::MAX_COST
        }) else {
            return;
        };
        let message = format!(
            "the signature costs {total} DWORDs, and Direct3D allows {}; \
             move constants or root descriptors into a table",
            Layout::MAX_COST
        );
        let diagnostic = Diagnostic::new(
            Code::RootCost,
            self.places.element(last_straw.index),
            message,
        )
        .with_caption(format!("costs {}, which brings the total to {spent}", last_straw.cost()))
        .with_note(
            "a table costs 1, a root descriptor 2, each constant 1, and a static sampler nothing",
        );
        self.findings.push(diagnostic);
    }

    fn local_size(&mut self) {
        if self.description.record_kind != RecordKind::RayTracing {
            return;
        }
        let mut used = Record::IDENTIFIER_BYTES;
        let mut last_straw = None;
        for node in self.description.parameters() {
            used = node.record_bytes(used).end;
            last_straw = last_straw.or((used > Record::MAX_STRIDE).then_some(node.index));
        }
        if let Some(index) = last_straw {
            let used = used - Record::IDENTIFIER_BYTES;
            let room = Record::MAX_STRIDE - Record::IDENTIFIER_BYTES;
            let message = format!(
                "the local signature's arguments take {used} bytes, \
                 and a shader record holds {room}; move constants into a buffer"
            );
            let diagnostic = Diagnostic::new(Code::LocalSize, self.places.element(index), message)
                .with_caption("does not fit")
                .with_note(
                    "a constant takes 4 bytes; a table or root descriptor takes 8, aligned to 8",
                );
            self.findings.push(diagnostic);
        }
    }

    fn local_flags(&mut self) {
        let others = self.flags - RootFlags::LOCAL_ROOT_SIGNATURE;
        if !others.is_empty() {
            let message = format!(
                "a local signature cannot have `{others}`; put other root flags in the global one"
            );
            let place = self.places.flag(self.flags_index, Field::RootFlags, others.bits());
            self.findings.push(Diagnostic::new(Code::LocalScope, place, message));
        }
    }

    fn local_visibility(&mut self, node: Node) {
        let visibility = node.element.visibility();
        if visibility != Visibility::ALL {
            let title = node.element.title();
            let all = Visibility::ALL;
            let message = format!(
                "`{title}` has `{visibility}` in a local signature; only `{all}` is allowed there"
            );
            let diagnostic = Diagnostic::new(
                Code::LocalScope,
                self.places.field(node.index, Field::Visibility),
                message,
            );
            self.findings.push(diagnostic);
        }
    }

    fn unbounded_static(&mut self) {
        if self.description.version == Version::V1_0 || !self.findings.wants(Code::UnboundedStatic)
        {
            return;
        }
        for (index, element) in self.description.elements.iter().enumerate() {
            if let RootElement::DescriptorTableClause(range) = element
                && range.is_unbounded()
                && !range.flags.contains(RangeFlags::DESCRIPTORS_VOLATILE)
                && self.places.sure_of(index, &[Field::RangeFlags])
            {
                let message = format!(
                    "the unbounded `{}` promises that its descriptors never change once bound; \
                     if they do, add `DESCRIPTORS_VOLATILE`",
                    element.title()
                );
                self.report(Code::UnboundedStatic, index, message);
            }
        }
    }
}
