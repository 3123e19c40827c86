//! Which signature each entry point gets. Every command and the editor go by this one rule.

mod configured;

use std::cell::LazyCell;
use std::collections::HashSet;
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use configured::Stated;
pub(crate) use configured::{Inputs, Resolver};
use rootsig::diagnostic::Report;
use rootsig::{Options, RecordKind, RootSignature};
use rootsig_shader::{Scope, Shader, Stage, StateObject};

use crate::analysis::{Analysis, Entry, ShaderFile};

/// Why an entry point gets a signature. The first that applies wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Reason {
    /// It was given for the run.
    Given,
    /// It is the function's attribute, or is embedded in the compiled shader.
    Attribute,
    /// The library's subobjects say so.
    Library,
    /// `[[pipelines]]`, `[[shaders]]` or `-rootsig-define` names it.
    Settings,
    /// It is that of another stage in its pipeline.
    Pipeline,
    /// It is the only whole signature in the file and its headers.
    Assumed,
}

/// A signature, and why an entry point gets it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Associated {
    /// The signature.
    pub entry: Arc<Entry>,
    /// Why.
    pub reason: Reason,
}

/// An entry point, with the signatures that it gets.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Association {
    /// An index into the file's shaders.
    pub shader: usize,
    /// Its global signature.
    pub global: Option<Associated>,
    /// Its local signature, if it is a library's export.
    pub local: Option<Associated>,
    /// An index into the pipelines of its [`Associations`].
    pub(crate) pipeline: Option<usize>,
    /// Why it has no signature although it is meant to, in words that follow "since".
    pub(crate) lack: Option<String>,
}

/// A file of shaders, with the signatures that they get.
#[non_exhaustive]
pub struct Associations {
    /// The file.
    pub file: Arc<ShaderFile>,
    /// One for each entry point, or several for one that is in several pipelines.
    pub all: Vec<Association>,
    /// If it is a library, the signatures of its state object, by their numbers.
    members: Option<Vec<Member>>,
    /// The pipelines that its shaders are in.
    pub(crate) pipelines: Vec<Pipeline>,
    /// The mistakes in the settings that bear on it.
    pub(crate) errors: Vec<Report>,
    /// The other files that the settings led to.
    pub(crate) sources: Vec<PathBuf>,
}

/// One of a state object's signatures.
pub(crate) struct Member {
    pub signature: Associated,
    scope: Scope,
    /// What a program associates it with, or with no names all. `None` for the library's own.
    exports: Option<Vec<String>>,
}

/// One shader of a file.
#[derive(Clone)]
pub(crate) struct ShaderRef {
    pub file: Arc<ShaderFile>,
    pub index: usize,
}

/// Shaders that run together.
#[derive(Clone, Default)]
pub(crate) struct Pipeline {
    pub shaders: Vec<ShaderRef>,
    /// The one that the settings name for it or for one of its stages, or that a stage there has.
    pub signature: Option<Associated>,
}

/// What a run says, which wins over what the files do.
#[derive(Default)]
pub(crate) struct Overrides {
    pub global: Option<Arc<Entry>>,
    /// Each with the exports that it is for, or with none all.
    pub locals: Vec<(Arc<Entry>, Vec<String>)>,
    /// The run's inputs, if they could be one pipeline.
    pub pipeline: Option<Pipeline>,
}

impl Associations {
    /// `file` has some or all of the shaders of `analysis`.
    pub(crate) fn new(
        inputs: &dyn Inputs,
        analysis: &Analysis,
        file: Arc<ShaderFile>,
        overrides: &Overrides,
    ) -> Self {
        let mut resolver = Resolver::new(inputs, analysis);
        let assumed = LazyCell::new(|| {
            Some(Associated { entry: analysis.only_whole_signature()?, reason: Reason::Assumed })
        });
        let this = match file.module.library {
            None => Self::of_shaders(analysis, file, overrides, &mut resolver, || assumed.clone()),
            Some(_) => match resolver.assigned(analysis, None) {
                Some(Stated::Exempt)
                    if overrides.global.is_none() && file.subobjects.is_empty() =>
                {
                    Self::empty(file)
                }
                Some(Stated::Signature(own)) => Self::of_library(file, overrides, || Some(own)),
                Some(_) => Self::of_library(file, overrides, || None),
                None => Self::of_library(file, overrides, || assumed.clone()),
            },
        };
        Self { errors: resolver.errors, sources: resolver.sources, ..this }
    }

    /// Some shaders of a file, each by itself and with this one signature.
    pub(crate) fn given(
        file: &Arc<ShaderFile>,
        shaders: impl Iterator<Item = usize>,
        entry: &Arc<Entry>,
    ) -> Self {
        let global = Some(Associated::new(entry, Reason::Given));
        let with_it =
            |shader| Association { shader, global: global.clone(), ..Association::default() };
        Self { all: shaders.map(with_it).collect(), ..Self::empty(Arc::clone(file)) }
    }

    fn empty(file: Arc<ShaderFile>) -> Self {
        Self {
            file,
            all: Vec::new(),
            members: None,
            pipelines: Vec::new(),
            errors: Vec::new(),
            sources: Vec::new(),
        }
    }

    fn of_shaders(
        analysis: &Analysis,
        file: Arc<ShaderFile>,
        overrides: &Overrides,
        resolver: &mut Resolver,
        assumed: impl Fn() -> Option<Associated>,
    ) -> Self {
        let of_file = || {
            let others = analysis.shaders().ok()?.iter().find(|it| it.module.library.is_none());
            Pipeline::of_file(others.filter(|it| it.is_source())?)
        };
        let settings = &analysis.settings;
        let named = settings.entry_rules.pipelines.iter();
        let mut pipelines: Vec<Pipeline> =
            named.map(|&it| resolver.pipeline(&settings.sections.pipelines[it])).collect();
        let named = pipelines.len();
        pipelines.extend(overrides.pipeline.clone().or_else(of_file));

        let given = overrides.global.as_ref().map(|it| Associated::new(it, Reason::Given));
        let (mut all, mut also) = (Vec::new(), Vec::new());
        for shader in ShaderRef::all_in(&file) {
            let has_it = |&index: &usize| pipelines[index].has(&shader);
            let mut own: Vec<Option<usize>> = (0..named).filter(has_it).map(Some).collect();
            if own.is_empty() {
                own.push((named..pipelines.len()).find(has_it));
            }
            for pipeline in own {
                let of_pipeline = pipeline.and_then(|index| pipelines[index].signature());
                let named = of_pipeline.as_ref().filter(|it| it.reason == Reason::Settings);
                let stated = given
                    .clone()
                    .map(Stated::Signature)
                    .or_else(|| resolver.stated(analysis, &shader, named));
                // A program creates the pipeline with one signature, whatever a stage has.
                if let Some(Stated::Signature(own)) = &stated
                    && let Some(shared) = pipeline.and_then(|it| pipelines[it].signature.as_ref())
                    && own.reason != Reason::Given
                    && !own.entry.is_same_as(&shared.entry)
                {
                    let global = Some(shared.clone());
                    also.push(Association { shader: shader.index, global, ..Default::default() });
                }
                let (global, lack) = match stated {
                    Some(Stated::Exempt) => continue,
                    Some(Stated::Signature(stated)) => (Some(stated), None),
                    Some(Stated::Missing(lack)) => (of_pipeline, Some(lack)),
                    None => (of_pipeline.or_else(&assumed), None),
                };
                all.push(Association { shader: shader.index, global, local: None, pipeline, lack });
            }
        }
        all.extend(also);
        Self { all, pipelines, ..Self::empty(file) }
    }

    fn of_library(
        file: Arc<ShaderFile>,
        overrides: &Overrides,
        fallback: impl FnOnce() -> Option<Associated>,
    ) -> Self {
        let member = |entry, reason, scope, exports| Member {
            signature: Associated::new(entry, reason),
            scope,
            exports,
        };
        let global = overrides.global.iter();
        let global = global.map(|it| member(it, Reason::Given, Scope::Global, Some(Vec::new())));
        let locals = overrides.locals.iter();
        let locals =
            locals.map(|(it, to)| member(it, Reason::Given, Scope::Local, Some(to.clone())));
        let given: Vec<Member> = global.chain(locals).collect();
        let is_overridden =
            |scope| given.iter().any(|it| it.scope == scope && it.exports.as_deref() == Some(&[]));
        let own = file.subobjects.iter().filter(|&&(_, scope)| !is_overridden(scope));
        let mut members: Vec<Member> =
            own.map(|(it, scope)| member(it, Reason::Library, *scope, None)).collect();
        // Direct3D gives an attribute no say in a state object, so it stands in only for a
        // global signature that the library lacks.
        if !members.iter().chain(&given).any(|it| it.scope == Scope::Global) {
            for (shader, attribute) in file.module.shaders.iter().zip(&file.own_signatures) {
                let exports = Some(Vec::from_iter(shader.name.clone()));
                members.extend(
                    attribute
                        .iter()
                        .map(|it| member(it, Reason::Attribute, Scope::Global, exports.clone())),
                );
            }
            if file.own_signatures.iter().any(Option::is_none) {
                let default = |signature| Member {
                    signature,
                    scope: Scope::Global,
                    exports: Some(Vec::new()),
                };
                members.extend(fallback().map(default));
            }
        }
        members.extend(given);
        let mut this = Self { members: Some(members), ..Self::empty(file) };
        let signature = |number: Option<usize>| Some(this.members()[number?].signature.clone());
        let exports = this.file.module.entry_points().zip(this.state_object().exports());
        let exports = exports.map(|((shader, _), export)| Association {
            shader,
            global: signature(export.global),
            local: signature(export.local),
            ..Association::default()
        });
        this.all = exports.collect();
        this
    }

    /// Whether its shaders are verified together, as a library's are.
    pub(crate) fn is_state_object(&self) -> bool {
        self.members.is_some()
    }

    /// The signatures of its state object, by their numbers.
    pub(crate) fn members(&self) -> &[Member] {
        self.members.as_deref().unwrap_or_default()
    }

    /// The library with its signatures. An empty one stands in for each that has errors, since
    /// associations go by name alone.
    pub(crate) fn state_object(&self) -> StateObject<'_> {
        let empty = rootsig::build([], &Options::default()).expect("it has nothing to be wrong");
        let mut state = StateObject::new(&self.file.module);
        for Member { signature: Associated { entry, .. }, scope, exports } in self.members() {
            let path = || entry.location().source().path().to_string_lossy().into_owned();
            let name = entry.name().map_or_else(path, str::to_owned);
            let signature: &RootSignature = entry.signature().unwrap_or(&empty);
            match exports {
                Some(exports) => state.associate(&name, *scope, signature, exports),
                None => state.declare(&name, *scope, signature),
            }
        }
        state
    }

    /// Each signature that counts for the file, once.
    pub(crate) fn signatures(&self) -> Vec<&Associated> {
        let members = self.members().iter().map(|it| &it.signature);
        let all = members.chain(self.all.iter().flat_map(Association::signatures));
        let mut seen = HashSet::new();
        all.filter(|it| seen.insert(Arc::as_ptr(&it.entry))).collect()
    }

    /// The shaders that get a signature. A macro that was chosen is also for those that get none.
    pub(crate) fn users_of(&self, entry: &Entry) -> impl Iterator<Item = ShaderRef> {
        let gets_it = move |association: &&Association| {
            association.signatures().any(|it| it.entry.is_same_as(entry))
                || association.global.is_none() && entry.is_macro()
        };
        let shader =
            |it: &Association| ShaderRef { file: Arc::clone(&self.file), index: it.shader };
        self.all.iter().filter(gets_it).map(shader)
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(
            ["given", "attribute", "library", "settings", "pipeline", "assumed"][*self as usize],
        )
    }
}

impl Association {
    /// The global signature, and then the local one.
    pub fn signatures(&self) -> impl Iterator<Item = &Associated> + Clone {
        self.global.iter().chain(&self.local)
    }
}

impl Associated {
    fn new(entry: &Arc<Entry>, reason: Reason) -> Self {
        Self { entry: Arc::clone(entry), reason }
    }
}

impl ShaderRef {
    pub fn all_in(file: &Arc<ShaderFile>) -> impl Iterator<Item = Self> {
        (0..file.module.shaders.len()).map(|index| Self { file: Arc::clone(file), index })
    }

    pub fn shader(&self) -> &Shader {
        &self.file.module.shaders[self.index]
    }

    /// The kind of record that the first of them has that has one.
    pub fn record_kind(shaders: &[Self]) -> Option<RecordKind> {
        shaders.iter().find_map(|it| it.shader().stage?.record_kind())
    }

    pub fn own_signature(&self) -> Option<Associated> {
        Some(Associated::new(self.file.own_signatures[self.index].as_ref()?, Reason::Attribute))
    }

    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.file.source, &other.file.source)
            && self.shader().name == other.shader().name
    }
}

impl Pipeline {
    /// A file's shaders, if they could be just one pipeline.
    pub fn of_file(file: &Arc<ShaderFile>) -> Option<Self> {
        let pipeline = Self { shaders: ShaderRef::all_in(file).collect(), signature: None };
        let signatures: Vec<&Arc<Entry>> = file.own_signatures.iter().flatten().collect();
        (file.module.library.is_none()
            && pipeline.has_fitting_stages()
            && signatures.iter().all(|it| it.is_same_as(signatures[0])))
        .then_some(pipeline)
    }

    /// Whether one graphics pipeline could hold all of its shaders.
    pub fn has_fitting_stages(&self) -> bool {
        let stages: Option<Vec<Stage>> = self.shaders.iter().map(|it| it.shader().stage).collect();
        stages.is_some_and(|stages| Stage::is_pipeline(&stages))
    }

    fn has(&self, shader: &ShaderRef) -> bool {
        self.shaders.iter().any(|it| it.is(shader))
    }

    /// Its own, or else that of the first stage that has one.
    fn signature(&self) -> Option<Associated> {
        let of_stage = || self.shaders.iter().find_map(ShaderRef::own_signature);
        self.signature
            .clone()
            .or_else(|| Some(Associated { reason: Reason::Pipeline, ..of_stage()? }))
    }
}
