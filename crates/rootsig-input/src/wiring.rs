//! Which element of which signature binds each resource that a shader's source declares.
//!
//! This is for an editor, so a signature that has mistakes counts as far as it can be read.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use rootsig::diagnostic::{Location, Span};
use rootsig::editor::{Analysis, Symbol};
use rootsig::explain::Explanation;
use rootsig::{Binding, Options, Registers, Visibility};
use rootsig_hlsl::{Bindings, Disk, Entries, Finder, Kind, Registered, Signature, Trace};
use rootsig_shader::{Module, Scope, Shader, StateObject};

use crate::entry::Entry;
use crate::settings::Settings;

/// The signatures that are tried for a resource when nothing says which one it gets.
const MOST_GUESSES: usize = 64;

#[derive(Debug, Default)]
pub(crate) struct Wiring {
    pub resources: Vec<Registered>,
    pub links: Vec<Link>,
}

/// A resource under one signature.
#[derive(Debug)]
pub(crate) struct Link {
    /// An index into the wiring's resources.
    pub resource: usize,
    /// An index into the document's entries.
    pub entry: usize,
    pub registers: Registers,
    /// `None` if the signature does not bind it.
    pub slot: Option<Slot>,
    pub grounds: Grounds,
    /// The entry points that use it.
    pub users: Vec<String>,
}

/// What binds a resource.
#[derive(Debug)]
pub(crate) struct Slot {
    pub binding: Binding,
    pub element: Symbol,
    /// In a local signature, the parameter's place in the shader record.
    pub record_offset: Option<u64>,
}

/// Why a resource is looked for in a signature.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Grounds {
    /// No entry point uses it, so any signature may be meant.
    Unused,
    /// Its users have no signature of their own.
    Unsigned,
    /// The signature is that of its users.
    Own,
}

/// What is the same for all declarations that have their text from one macro.
pub(crate) fn spelling(signature: &Signature) -> (&str, Option<Span>, bool) {
    let start = signature.location_of(Span::at(0)).span();
    (signature.text(), start, signature.kind() == Kind::Local)
}

impl Wiring {
    pub fn new(entries: &[Entry], trace: &Trace, settings: &Settings) -> Self {
        let candidates = Candidates::of(entries);
        if candidates.distinct.is_empty() {
            return Self::default();
        }
        // Following a trace reads no file.
        let bindings = Finder::new(Disk).bindings(trace, &settings.preprocessor, Entries::Mapped);
        let links = link(&bindings, &candidates, &settings.options);
        Self { resources: bindings.registered, links }
    }
}

/// The signatures that a compiler could use.
struct Candidates<'a> {
    /// Each with its index in `distinct`.
    all: Vec<(&'a Signature, usize)>,
    /// The first of each [`spelling`], with its index among the entries.
    distinct: Vec<(&'a Signature, usize)>,
}

impl<'a> Candidates<'a> {
    fn of(entries: &'a [Entry]) -> Self {
        let mut candidates = Self { all: Vec::new(), distinct: Vec::new() };
        let mut numbers = HashMap::new();
        for (index, entry) in entries.iter().enumerate() {
            let Some(signature) = entry.in_hlsl().filter(|it| is_usable(it)) else { continue };
            let number = *numbers.entry(spelling(signature)).or_insert_with(|| {
                candidates.distinct.push((signature, index));
                candidates.distinct.len() - 1
            });
            candidates.all.push((signature, number));
        }
        candidates
    }

    /// Each entry point's own signatures, by its name.
    fn by_entry_point<'m>(&self, module: &'m Module) -> HashMap<&'m str, Vec<usize>> {
        let mut own: HashMap<&str, Vec<usize>> =
            module.export_names().map(|name| (name, Vec::new())).collect();
        // Associations go by name alone, so this stands in for every subobject, broken or not.
        let Ok(blank) = rootsig::build([], &Options::default()) else { return own };
        let mut state = StateObject::new(module);
        let mut subobjects = Vec::new();
        for &(signature, number) in &self.all {
            let name = signature.name().unwrap_or_default();
            let scope = match signature.kind() {
                Kind::Global => Scope::Global,
                Kind::Local => Scope::Local,
                Kind::Attribute => {
                    own.get_mut(name).into_iter().for_each(|numbers| numbers.push(number));
                    continue;
                }
                _ => continue,
            };
            state.declare(name, scope, &blank);
            subobjects.push(number);
        }
        for export in state.exports() {
            let numbers = own.entry(export.name).or_default();
            let global = export.global.filter(|_| numbers.is_empty());
            numbers.extend(global.into_iter().chain(export.local).map(|it| subobjects[it]));
        }
        own
    }
}

fn is_usable(signature: &Signature) -> bool {
    let is_lone_macro = signature.kind() == Kind::Macro && !signature.is_in_untaken_branch();
    signature.is_whole() && (signature.is_declared() || is_lone_macro)
}

fn link(bindings: &Bindings, candidates: &Candidates, options: &Options) -> Vec<Link> {
    let distinct = &candidates.distinct;
    let options: Vec<Options> = distinct.iter().map(|(it, _)| it.options(options)).collect();
    let analyses: Vec<Analysis> =
        distinct.iter().zip(&options).map(|((it, _), own)| Analysis::new(it.text(), own)).collect();
    let target = |(analysis, &(_, entry))| Target::new(analysis, entry);
    let targets: Vec<Target> = analyses.iter().zip(distinct).map(target).collect();
    let guesses = &targets[..targets.len().min(MOST_GUESSES)];

    let own = candidates.by_entry_point(&bindings.module);
    let own_of = |shader: &Shader| own.get(shader.name.as_deref()?).filter(|it| !it.is_empty());
    let uses = uses(bindings);
    let mut links = Links::default();
    let mut signed = HashSet::new();
    for used in &uses {
        if let Some(numbers) = own_of(used.shader) {
            links.add_own(used, numbers.iter().map(|&number| &targets[number]));
            signed.insert(used.resource);
        }
    }
    for used in uses.iter().filter(|it| !signed.contains(&it.resource)) {
        links.add(used, guesses, Grounds::Unsigned);
    }
    let anyone = Shader::new(None);
    let used: HashSet<usize> = uses.iter().map(|it| it.resource).collect();
    for (resource, registered) in bindings.registered.iter().enumerate() {
        if let Some(registers) = registered.resource.registers()
            && !used.contains(&resource)
        {
            links.add(&Use { resource, registers, shader: &anyone }, guesses, Grounds::Unused);
        }
    }
    links.0.into_values().collect()
}

/// A shader's use of a resource that has a register.
struct Use<'a> {
    resource: usize,
    registers: Registers,
    shader: &'a Shader,
}

fn uses(bindings: &Bindings) -> Vec<Use<'_>> {
    let key = |name, at: &Location| (name, at.span(), Arc::as_ptr(at.source()));
    let registered = bindings.registered.iter().enumerate();
    let indices: HashMap<_, usize> =
        registered.map(|(index, it)| (key(&it.resource.name, &it.name), index)).collect();
    let mut uses = Vec::new();
    for (shader, entry_point) in bindings.module.shaders.iter().zip(&bindings.entry_points) {
        for (resource, used) in shader.resources.iter().zip(&entry_point.resources) {
            if let Some(declaration) = &used.declaration
                && let Some(&index) = indices.get(&key(&resource.name, declaration))
                && let Some(registers) = resource.registers()
            {
                uses.push(Use { resource: index, registers, shader });
            }
        }
    }
    uses
}

/// A signature in which resources are looked for.
struct Target<'a> {
    entry: usize,
    analysis: &'a Analysis<'a>,
    explanation: Explanation<'a>,
}

impl<'a> Target<'a> {
    fn new(analysis: &'a Analysis<'a>, entry: usize) -> Self {
        Self { entry, analysis, explanation: analysis.explain() }
    }

    /// Those that the shader sees. There can be several only if its stage is unknown.
    fn slots(&self, used: &Use) -> impl Iterator<Item = Slot> {
        let visibilities = [Visibility::ALL].into_iter().chain(Visibility::stages());
        visibilities.filter(|&it| used.shader.sees(it)).filter_map(|visibility| {
            let binding = self.explanation.slot(visibility, used.registers)?;
            let parameter = binding.parameter.map(|it| &self.explanation.layout.parameters[it]);
            Some(Slot {
                element: self.analysis.binder(&binding)?,
                record_offset: parameter.and_then(|it| it.record_offset),
                binding,
            })
        })
    }
}

/// By resource, entry, registers and element.
#[derive(Default)]
struct Links(BTreeMap<(usize, usize, Registers, Option<usize>), Link>);

impl Links {
    /// Also notes it if none of these signatures binds the resource.
    fn add_own<'a>(&mut self, used: &Use, own: impl Iterator<Item = &'a Target<'a>> + Clone) {
        if !self.add(used, own.clone(), Grounds::Own) {
            own.for_each(|target| self.insert(used, target.entry, None, Grounds::Own));
        }
    }

    /// Says whether any of these signatures binds the resource.
    fn add<'a>(
        &mut self,
        used: &Use,
        targets: impl IntoIterator<Item = &'a Target<'a>>,
        grounds: Grounds,
    ) -> bool {
        let mut is_bound = false;
        for target in targets {
            for slot in target.slots(used) {
                self.insert(used, target.entry, Some(slot), grounds);
                is_bound = true;
            }
        }
        is_bound
    }

    fn insert(&mut self, used: &Use, entry: usize, slot: Option<Slot>, grounds: Grounds) {
        let Use { resource, registers, shader } = *used;
        let key = (resource, entry, registers, slot.as_ref().map(|it| it.binding.element));
        let link = Link { resource, entry, registers, slot, grounds, users: Vec::new() };
        self.0.entry(key).or_insert(link).users.extend(shader.name.clone());
    }
}
