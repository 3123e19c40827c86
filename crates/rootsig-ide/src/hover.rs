//! Hover: where a resource is bound, what an element binds, and a signature's whole layout.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use rootsig::diagnostic::Span;
use rootsig::editor::Role;
use rootsig::sort::StableSort;
use rootsig_hlsl::Kind;
use rootsig_input::{Associated, Association, Entry, Reason};

use crate::File;
use crate::binding_map::Confidence;
use crate::explain::explained;
use crate::prose::{Prose, code, some_of};
use crate::resolved::ResolvedBinding;
use crate::snapshot::Includer;
use crate::subject::Subject;
use crate::view::View;

/// The entry points that a line names.
const NAMED_USERS: usize = 3;

/// The layouts that are shown for a macro that several signatures use.
const SHOWN_LAYOUTS: usize = 3;

impl File<'_> {
    /// What a cursor is on, and what there is to say of it.
    pub fn hover(&self, offset: usize) -> Option<(Span, Prose)> {
        match self.subject(offset)? {
            Subject::Text { view, offset } => self.about_word(view, offset),
            Subject::Macro { name, mut uses } => {
                // A macro that gives only a number or a word says nothing of the layout.
                uses.retain(|(view, used)| view.text()[used.text.range()].contains('('));
                let views: Vec<&View> = uses.into_iter().map(|(view, _)| view).collect();
                (!views.is_empty()).then(|| (name, self.layouts(views)))
            }
            Subject::Keyword { keyword, views } => Some((keyword, self.layouts(views))),
            Subject::Resource { word, register } => Some((word, self.about_resources(register))),
            Subject::EntryPoint { name, uses } => Some((name, self.about_entry_point(&uses))),
        }
    }

    fn about_word(&self, view: &View, offset: usize) -> Option<(Span, Prose)> {
        let analysis = view.analysis();
        let (word, text) = analysis.hover(offset)?;
        let mut prose = Prose::default();
        prose.marked(text);
        let names_element =
            |(span, role)| span == word && matches!(role, Role::Element | Role::Register);
        if analysis.roles().any(names_element)
            && let Some(element) = view.element_at(word.start() + 1)
        {
            list_resources(&mut prose, self.bindings_into(&element.binders));
        }
        Some((view.around(word)?, prose))
    }

    fn about_resources(&self, register: Span) -> Prose {
        let mut by_name: BTreeMap<&str, Vec<ResolvedBinding>> = BTreeMap::new();
        for binding in self.bindings_from(register) {
            by_name.entry(binding.name()).or_default().push(binding);
        }
        let mut prose = Prose::default();
        if by_name.is_empty() {
            prose.paragraph("No root signature here binds this register.");
        }
        for bindings in by_name.values() {
            prose.paragraph(format!(
                "{}: {}",
                resource_title(&bindings[0]),
                bindings[0].link.registers
            ));
            prose.list(binding_lines(bindings));
            caveat(bindings).into_iter().for_each(|it| prose.paragraph(it));
        }
        prose
    }

    fn about_entry_point(&self, uses: &[(Includer, &Association)]) -> Prose {
        let mut lines = BTreeSet::new();
        for (includer, association) in uses {
            let input = other_input(includer).map_or(String::new(), |name| format!("In {name}: "));
            let why = association.signatures().map(|it| format!("{input}{}", provenance(it)));
            lines.extend(why);
            if association.signatures().next().is_none() {
                lines.insert(format!("{input}It gets no root signature; `[[shaders]]` in `rootsig.toml` can give it one."));
            }
        }
        let mut prose = Prose::default();
        lines.into_iter().take(SHOWN_LAYOUTS).for_each(|line| prose.paragraph(line));
        let bindings = self.bindings();
        for Associated { entry, .. } in uses.iter().take(1).flat_map(|(_, it)| it.signatures()) {
            show_layout(&mut prose, entry, &bindings);
        }
        prose
    }

    fn layouts(&self, mut views: Vec<&View>) -> Prose {
        let mut seen = HashSet::new();
        views.retain(|view| seen.insert(view.spelling()));
        let bindings = self.bindings();
        let mut prose = Prose::default();
        for view in views.iter().take(SHOWN_LAYOUTS) {
            show_layout(&mut prose, view.entry, &bindings);
        }
        if let Some(more) = views.len().checked_sub(SHOWN_LAYOUTS).filter(|&it| it > 0) {
            prose.paragraph(format!("It is a part of {more} more."));
        }
        prose
    }
}

fn show_layout(prose: &mut Prose, entry: &Entry, bindings: &[ResolvedBinding]) {
    if let Some(signature) = entry.in_hlsl().filter(|it| !it.is_whole()) {
        let cause = match signature.undefined_macro() {
            Some(name) => format!("{} is not defined", code(name)),
            None => "some of its text could not be read".to_owned(),
        };
        return prose.paragraph(format!("The layout of {} is unknown: {cause}.", title(entry)));
    }
    let caveat =
        if entry.signature().is_some() { "" } else { ", as far as its errors let it be read" };
    prose.paragraph(format!("The layout of {}{caveat}:", title(entry)));
    prose.listing(&explained(entry, bindings, |it| it.to_string()));
}

/// Which signature an entry point gets, and why.
fn provenance(Associated { entry, reason, .. }: &Associated) -> String {
    let why = match reason {
        Reason::Attribute => "by its attribute",
        Reason::Library => "by its library's subobjects",
        Reason::Pipeline => "from another stage of its pipeline",
        Reason::Assumed => "which is assumed, as the only one in the file and its headers",
        _ => "by `rootsig.toml`",
    };
    format!("It gets {}, {why}.", title(entry))
}

/// The resources in an element, in the order of their registers.
fn list_resources(prose: &mut Prose, mut bindings: Vec<ResolvedBinding>) {
    bindings
        .stable_sort_by_key(|binding| (binding.offset(), binding.link.registers, binding.name()));
    let mut lines: Vec<String> = bindings.iter().map(resource_line).collect();
    lines.dedup();
    if !lines.is_empty() {
        prose.paragraph("Resources:");
        prose.list(lines);
    }
}

fn resource_line(binding: &ResolvedBinding) -> String {
    let offset = binding.offset().map_or(String::new(), |offset| format!(", offset {offset}"));
    let remark = if binding.link.confidence == Confidence::Unused { ", unused" } else { "" };
    format!("{}: {}{offset}{remark}", resource_title(binding), binding.link.registers)
}

fn resource_title(binding: &ResolvedBinding) -> String {
    code(&format!("{} {}", binding.resource.resource.type_name(), binding.name()))
}

/// A line for each place that one resource has, with the entry points for which it has it.
fn binding_lines(bindings: &[ResolvedBinding]) -> Vec<String> {
    let mut lines: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for binding in bindings {
        let signature = title(binding.signature);
        let line = match binding.position().zip(binding.link.slot.as_ref()) {
            Some((mut position, slot)) => {
                position[..1].make_ascii_uppercase();
                format!("{position}: {} in {signature}", code(&slot.element.title))
            }
            None => format!("Not bound by {signature}"),
        };
        lines.entry(line).or_default().extend(users_of(binding));
    }
    let with_users = |(line, users): (String, BTreeSet<String>)| match users.is_empty() {
        true => line,
        false => format!("{line}, for {}", some_of(users.into_iter().collect(), NAMED_USERS)),
    };
    lines.into_iter().map(with_users).collect()
}

/// Each entry point, with its file if that is another.
fn users_of(binding: &ResolvedBinding) -> Vec<String> {
    let file = other_input(&binding.includer).map_or(String::new(), |name| format!(" in {name}"));
    binding.link.users.iter().map(|name| format!("{}{file}", code(name))).collect()
}

/// An includer's name, unless it is the file itself.
fn other_input(includer: &Includer) -> Option<String> {
    let input = includer.analysis.source.path();
    Some(code(&input.file_name().filter(|_| input != includer.source.path())?.to_string_lossy()))
}

fn caveat(bindings: &[ResolvedBinding]) -> Option<&'static str> {
    match bindings.iter().map(|binding| binding.link.confidence).max()? {
        Confidence::Unused => Some("No entry point here uses it."),
        Confidence::Unsigned => {
            Some("Its users name no signature, so the build decides which they get.")
        }
        Confidence::Own => None,
    }
}

/// What to call a signature.
fn title(entry: &Entry) -> String {
    let attribute = entry.in_hlsl().filter(|it| it.kind() == Kind::Attribute);
    match entry.title() {
        Some(name) if attribute.is_some_and(|it| it.own_macro().is_none()) => {
            format!("the signature of {}", code(name))
        }
        Some(name) => code(name),
        None => match entry.location().source().path().file_name() {
            Some(file) if entry.in_hlsl().is_none() => code(&file.to_string_lossy()),
            _ => "this signature".to_owned(),
        },
    }
}
