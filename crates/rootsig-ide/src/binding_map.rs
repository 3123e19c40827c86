//! Which element of which signature binds each resource that a shader's source declares.
//!
//! This is for an editor, so a signature that has mistakes counts as far as it can be read.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use rootsig::diagnostic::{Location, Span};
use rootsig::editor::{Analysis, Symbol};
use rootsig::explain::Explanation;
use rootsig::{Binding, Registers, Visibility};
use rootsig_hlsl::{Kind, Registered};
use rootsig_input::{Association, Associations, Entry, Reason};
use rootsig_shader::Shader;

/// The signatures that are tried for a resource when nothing says which one it gets.
const MOST_GUESSES: usize = 64;

#[derive(Debug, Default)]
pub(crate) struct BindingMap {
    pub resources: Vec<Registered>,
    pub links: Vec<Link>,
}

/// A resource under one signature.
#[derive(Debug)]
pub(crate) struct Link {
    /// An index into the map's resources.
    pub resource: usize,
    pub entry: Arc<Entry>,
    pub registers: Registers,
    /// `None` if the signature does not bind it.
    pub slot: Option<Slot>,
    pub confidence: Confidence,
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
pub(crate) enum Confidence {
    /// No entry point uses it, so any signature may be meant.
    Unused,
    /// Its users have no signature of their own.
    Unsigned,
    /// The signature is that of its users.
    Own,
}

/// What is the same for all declarations that have their text from one macro.
pub(crate) type Spelling<'a> = (Option<&'a str>, Option<Span>, bool);

pub(crate) fn spelling(entry: &Entry) -> Spelling<'_> {
    let is_local = entry.in_hlsl().is_some_and(|it| it.kind() == Kind::Local);
    (entry.text(), entry.location_of(Span::at(0)).span(), is_local)
}

/// A signature's own text, or for a blob what that would be.
pub(crate) fn text_of(entry: &Entry) -> Cow<'_, str> {
    let decompiled = || entry.signature()?.decompile(entry.options().compat).ok();
    entry.text().map_or_else(|| decompiled().unwrap_or_default().into(), Cow::from)
}

impl BindingMap {
    pub fn new(analysis: &rootsig_input::Analysis, all: &[Associations]) -> Self {
        let associated = all.iter().flat_map(|it| &it.all).flat_map(Association::signatures);
        let in_sight = analysis.signatures().iter().filter(|it| is_usable(it));
        let mut numbers = HashMap::new();
        let mut entries = Vec::new();
        for entry in in_sight.chain(associated.map(|it| &it.entry)).filter(|it| it.is_whole()) {
            numbers.entry(spelling(entry)).or_insert_with(|| {
                entries.push((entry, text_of(entry)));
                entries.len() - 1
            });
        }
        let Some(unit) = analysis.unit().filter(|_| !entries.is_empty()) else {
            return Self::default();
        };
        let resources = unit.registers().unwrap_or_default();
        let texts: Vec<Analysis> =
            entries.iter().map(|(it, text)| Analysis::new(text, it.options())).collect();
        let targets = texts.iter().zip(&entries).enumerate();
        let targets: Vec<Target> =
            targets.map(|(number, (text, (entry, _)))| Target::new(text, entry, number)).collect();
        let target_of = |entry: &Entry| Some(&targets[*numbers.get(&spelling(entry))?]);
        let links = link(&resources, all, target_of, &targets[..targets.len().min(MOST_GUESSES)]);
        Self { resources, links }
    }
}

/// Whether a compiler could use a signature.
fn is_usable(entry: &Entry) -> bool {
    entry
        .in_hlsl()
        .is_some_and(|it| it.is_declared() || entry.is_macro() && !it.is_in_untaken_branch())
}

fn link<'a>(
    resources: &[Registered],
    all: &[Associations],
    target_of: impl Fn(&Entry) -> Option<&'a Target<'a>>,
    guesses: &[Target],
) -> Vec<Link> {
    let uses = uses(resources, all);
    let mut links = Links::default();
    let mut signed = HashSet::new();
    for (used, association) in &uses {
        let own = association.signatures().filter(|it| it.reason != Reason::Assumed);
        let own: Vec<&Target> = own.filter_map(|it| target_of(&it.entry)).collect();
        if !own.is_empty() {
            links.add_own(used, &own);
            signed.insert(used.resource);
        }
    }
    for (used, _) in uses.iter().filter(|(it, _)| !signed.contains(&it.resource)) {
        links.add(used, guesses, Confidence::Unsigned);
    }
    let anyone = Shader::new(None);
    let used: HashSet<usize> = uses.iter().map(|(it, _)| it.resource).collect();
    for (resource, registered) in resources.iter().enumerate() {
        if let Some(registers) = registered.resource.registers()
            && !used.contains(&resource)
        {
            links.add(&Use { resource, registers, shader: &anyone }, guesses, Confidence::Unused);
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

fn uses<'a>(
    resources: &'a [Registered],
    all: &'a [Associations],
) -> Vec<(Use<'a>, &'a Association)> {
    let key = |name, at: &Location| (name, at.span(), Arc::as_ptr(at.source()));
    let indices: HashMap<_, usize> = resources
        .iter()
        .enumerate()
        .map(|(index, it)| (key(&it.resource.name, &it.name), index))
        .collect();
    let mut uses = Vec::new();
    for Associations { file, all, .. } in all {
        for association in all {
            let shader = &file.module.shaders[association.shader];
            for (resource, used) in
                shader.resources.iter().zip(&file.entry_points[association.shader].resources)
            {
                if let Some(declaration) = &used.declaration
                    && let Some(&index) = indices.get(&key(&resource.name, declaration))
                    && let Some(registers) = resource.registers()
                {
                    uses.push((Use { resource: index, registers, shader }, association));
                }
            }
        }
    }
    uses
}

/// A signature in which resources are looked for.
struct Target<'a> {
    entry: &'a Arc<Entry>,
    number: usize,
    analysis: &'a Analysis<'a>,
    explanation: Explanation<'a>,
}

impl<'a> Target<'a> {
    fn new(analysis: &'a Analysis<'a>, entry: &'a Arc<Entry>, number: usize) -> Self {
        Self { entry, number, analysis, explanation: analysis.explain() }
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

/// By resource, signature, registers and element.
#[derive(Default)]
struct Links(BTreeMap<(usize, usize, Registers, Option<usize>), Link>);

impl Links {
    /// Also notes it if none of these signatures binds the resource.
    fn add_own(&mut self, used: &Use, own: &[&Target]) {
        if !self.add(used, own.iter().copied(), Confidence::Own) {
            own.iter().for_each(|target| self.insert(used, target, None, Confidence::Own));
        }
    }

    /// Says whether any of these signatures binds the resource.
    fn add<'a>(
        &mut self,
        used: &Use,
        targets: impl IntoIterator<Item = &'a Target<'a>>,
        confidence: Confidence,
    ) -> bool {
        let mut is_bound = false;
        for target in targets {
            for slot in target.slots(used) {
                self.insert(used, target, Some(slot), confidence);
                is_bound = true;
            }
        }
        is_bound
    }

    fn insert(&mut self, used: &Use, target: &Target, slot: Option<Slot>, confidence: Confidence) {
        let Use { resource, registers, shader } = *used;
        let key = (resource, target.number, registers, slot.as_ref().map(|it| it.binding.element));
        let link = Link {
            resource,
            entry: Arc::clone(target.entry),
            registers,
            slot,
            confidence,
            users: Vec::new(),
        };
        self.0.entry(key).or_insert(link).users.extend(shader.name.clone());
    }
}
