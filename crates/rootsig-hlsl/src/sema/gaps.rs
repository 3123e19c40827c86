//! Why an entry point may use more than is known of it.

use rootsig::ResourceKind;
use rootsig::diagnostic::{Code, Diagnostic, Report};
use rootsig::limits::MAX_NESTING;
use rootsig::sort::StableSort;
use rootsig::text::quote;
use rootsig_shader::Shape;
use rustc_hash::FxHashMap;

use super::entries::Entry;
use super::index::{Index, ItemId};
use super::reach::Reach;
use super::types::{Resolver, Ty};
use crate::ast::symbol::Symbol;
use crate::ast::{ItemKind, Storage, Trouble, Variable};
use crate::source::map::FileSpan;

type Gap = (FileSpan, String);

/// What is not understood in one shader's text.
pub(super) struct Gaps<'a> {
    resolver: Resolver<'a>,
    /// The first code that could declare anything.
    general: Option<Gap>,
    /// The declarations that could not be read, by the names in them.
    unread: FxHashMap<Symbol, FileSpan>,
}

impl<'a> Gaps<'a> {
    pub fn new(resolver: Resolver<'a>) -> Self {
        let mut gaps = Self { resolver, general: None, unread: FxHashMap::default() };
        for placed in resolver.index.fragments {
            let unread = placed.fragment.unread.iter();
            gaps.unread.extend(unread.map(|&(name, spot)| (name, placed.place(spot))));
            let trouble = placed.fragment.trouble.filter(|_| gaps.general.is_none());
            if let Some((trouble, spot)) = trouble {
                gaps.general = Some(describe(resolver.index, trouble, placed.place(spot)));
            }
        }
        gaps
    }

    /// Those that matter to an entry point, in the order of the text. A library's export may call
    /// what another library defines.
    pub fn of(&self, entry: Entry, reach: &Reach, is_export: bool) -> Vec<Report> {
        let index = self.resolver.index;
        let mut gaps = Vec::from_iter(self.general.clone());
        gaps.extend(reach.routes.keys().filter_map(|&id| self.in_item(id)));
        let unread = reach.unresolved.iter().filter_map(|name| self.unread.get(name));
        gaps.extend(unread.map(|&it| (it, "this declaration is not understood".to_owned())));
        // Any of the others may be why.
        if gaps.is_empty() {
            gaps.extend(reach.undeclared.first().map(|&place| {
                (
                    place,
                    "this uses a name that is not declared, and that may be a resource".to_owned(),
                )
            }));
        }
        if !is_export {
            let remark = "has no body, so what it uses is unknown";
            gaps.extend(reach.imports.iter().map(|&id| self.about(id, remark)));
        }
        // A function that only shaders call is given its resources by them.
        if !is_export || entry.attributes.stage.is_some() {
            gaps.extend(self.in_parameters(entry.id));
        }
        if !reach.untraced_counters.is_empty() && self.may_have_other_counter(reach) {
            let message = "which buffer's counter this uses is not understood";
            gaps.extend(reach.untraced_counters.iter().map(|&place| (place, message.to_owned())));
        }
        gaps.stable_sort_by_key(|(place, _)| (place.file, place.span));
        gaps.dedup();
        let report = |(place, message)| {
            Diagnostic::new(Code::NotVerified, index.source_map.locate(place), message)
        };
        gaps.into_iter().map(report).collect()
    }

    fn about(&self, id: ItemId, remark: &str) -> Gap {
        let item = self.resolver.index.item(id);
        (self.resolver.index.place(id, item.spot), format!("{} {remark}", quote(&item.name)))
    }

    fn in_item(&self, id: ItemId) -> Option<Gap> {
        let index = self.resolver.index;
        match &index.item(id).kind {
            ItemKind::Function(function) => {
                let (trouble, spot) = function.mentions.trouble?;
                Some(describe(index, trouble, index.place(id, spot)))
            }
            ItemKind::Variable(variable) => {
                let may_be_resource = match variable.storage {
                    Storage::Uniform => true,
                    Storage::InBuffer(_) => !variable.annotations.registers.is_empty(),
                    Storage::Field | Storage::Private => false,
                };
                let is_unknown =
                    || matches!(self.resolver.at(id).variable_type().flattened().0, Ty::Unknown);
                (may_be_resource && is_unknown()).then(|| {
                    self.about(
                        id,
                        "has a type that is not understood, so its registers are unknown",
                    )
                })
            }
            ItemKind::Record(record) => {
                record.members.before_gap?;
                Some(self.about(id, "has a member that is not understood"))
            }
            _ => None,
        }
    }

    /// FXC and Slang give registers to an entry point's uniform parameters.
    fn in_parameters(&self, entry: ItemId) -> Option<Gap> {
        let resolver = self.resolver.at(entry);
        let mut varyings = resolver.index.item(entry).function()?.varyings.iter();
        let has_uniform = varyings
            .any(|it| !it.is_input && !it.is_output || resolver.resolve(&it.type_name).is_object());
        let remark = "has a `uniform` parameter or a resource as one, whose registers are unknown";
        has_uniform.then(|| self.about(entry, remark))
    }

    fn may_have_other_counter(&self, reach: &Reach) -> bool {
        let index = self.resolver.index;
        let is_bound = |it: &Variable| it.storage != Storage::Private;
        let mut variables =
            reach.routes.keys().filter(|&&id| index.item(id).variable().is_some_and(is_bound));
        variables.any(|&id| match self.resolver.at(id).variable_type().flattened().0 {
            Ty::Object(object, _) => {
                (object.kind, object.shape) == (ResourceKind::Uav, Shape::StructuredBuffer)
                    && reach.counted.get(&id) != Some(&true)
            }
            _ => false,
        })
    }
}

fn describe(index: &Index, trouble: Trouble, place: FileSpan) -> Gap {
    let word = quote(index.source_map.slice(place));
    let message = match trouble {
        Trouble::Unclosed => {
            format!("{word} is never closed by a `}}`, so what it uses is unknown")
        }
        Trouble::Unreadable => format!("the declaration of {word} is not understood"),
        Trouble::NestedFunction => {
            format!("{word} begins inside another function; is a `}}` missing?")
        }
        Trouble::StrayBrace => {
            "this `}` closes nothing, so code before it may be misread".to_owned()
        }
        Trouble::TooDeep => {
            format!("this exceeds the nesting limit of {MAX_NESTING}, and is not read")
        }
        Trouble::UndefinedMacro => {
            format!("what {word} declares is unknown; if it is a macro, define it")
        }
        Trouble::Import => {
            "Slang's modules are not read, so what this declares is unknown".to_owned()
        }
    };
    (place, message)
}
