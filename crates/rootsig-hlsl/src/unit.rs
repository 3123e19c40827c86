//! A shader with its includes, preprocessed once. All else is worked out from that when asked for.

use std::sync::{Arc, OnceLock};

use rootsig::RecordKind;
use rootsig::diagnostic::{Code, Location, Report, Source, Span};
use rootsig_shader::Stage;
use rootsig_shader::code::Declaration as Declared;
use rustc_hash::FxHashSet;

use crate::headers::finder::Finder;
use crate::headers::missing::MissingHeader;
use crate::options::{Options, Profile};
use crate::preprocess::trace::Trace;
use crate::preprocess::{Expander, Macro, Preprocessor, Replay, Storage, Tokens};
use crate::sema::{Bindings, Program, Registered};
use crate::signatures::declaration::{Coverage, Declaration};
use crate::signatures::find::{declarations, listed, macros, untaken};
use crate::signatures::signature::Signature;
use crate::source::file::MacroNames;
use crate::source::map::{FileSpan, SourceMap};

/// A result, or the error for a limit that was exceeded on the way to it.
pub type Limited<T> = Result<T, Box<Report>>;

/// A file and its includes, after preprocessing.
#[non_exhaustive]
pub struct TranslationUnit {
    /// The preprocessor's errors, a missing include among them.
    pub reports: Vec<Report>,
    /// The headers that were read.
    pub headers: Vec<Arc<Source>>,
    /// The includes that found nothing. Each has one of the reports.
    pub missing_headers: Vec<MissingHeader>,
    /// The attributes and subobjects, misspelt ones too, in the order of the text.
    pub signatures: Vec<Arc<Signature>>,
    trace: Trace,
    program: OnceLock<Limited<Program>>,
}

/// What is in the branches that were not taken.
#[derive(Default)]
#[non_exhaustive]
pub struct Untaken {
    /// The signatures that are plain literals.
    pub signatures: Vec<Arc<Signature>>,
    /// The macros that the files use as pieces of other text. A header that is read alone may give
    /// one of them as a signature.
    pub pieces: Vec<Location>,
}

impl Finder {
    /// Preprocesses a file. If it tests the profile's stage, and all of its entry points are of one
    /// stage, the test is given theirs.
    pub fn preprocess(&self, source: &Arc<Source>, options: &Options) -> TranslationUnit {
        let unit = self.preprocess_as_given(source, options);
        match unit.own_profile() {
            None => unit,
            profile => self.preprocess_as_given(source, &Options { profile, ..options.clone() }),
        }
    }

    fn preprocess_as_given(&self, source: &Arc<Source>, options: &Options) -> TranslationUnit {
        let storage = Storage::default();
        let mut preprocessor = Preprocessor::new(self, options, &storage, source);
        let mut found = declarations::declarations(&mut preprocessor);
        let reports = preprocessor.expander.reports.clone();
        let headers = preprocessor.take_headers();
        let missing_headers = preprocessor.take_missing_headers();
        let trace = preprocessor.into_trace();
        if !trace.is_whole {
            found.iter_mut().for_each(|it| it.coverage = Coverage::Unknown);
        }
        let signatures = with_source_map(found, &trace.source_map);
        TranslationUnit {
            reports,
            headers,
            missing_headers,
            signatures,
            trace,
            program: OnceLock::new(),
        }
    }

    /// All of a file's tokens after preprocessing, and the preprocessor's errors.
    ///
    /// ```
    /// use rootsig::diagnostic::Source;
    /// use rootsig_hlsl::{Disk, Finder};
    ///
    /// let source = Source::new("a.hlsl", "#define TWICE(x) x + x\nTWICE(1)");
    /// let (tokens, errors) = Finder::new(Disk).tokens(&source, &Default::default());
    /// assert_eq!(tokens, ["1", "+", "1"]);
    /// assert!(errors.is_empty());
    /// ```
    pub fn tokens(&self, source: &Arc<Source>, options: &Options) -> (Vec<String>, Vec<Report>) {
        let storage = Storage::default();
        let mut preprocessor = Preprocessor::new(self, options, &storage, source);
        preprocessor.wants_all_text = true;
        preprocessor.expander.is_strict = true;
        let tokens = std::iter::from_fn(|| Some(preprocessor.next()?.text.to_owned())).collect();
        (tokens, preprocessor.expander.reports)
    }
}

impl TranslationUnit {
    /// The macro of this name as a signature, whatever its text, unless it takes arguments.
    pub fn macro_named(&self, name: &str) -> Limited<Option<Arc<Signature>>> {
        let found = self.find_macros(|expander| {
            let is_plain = |it: &Macro| !expander.source_map.is_function_like(it.name().place);
            let chosen = expander.macros.get(name).filter(is_plain);
            chosen.map(|it| macros::declaration(expander, it)).into_iter().collect()
        });
        Ok(found?.pop())
    }

    /// Every macro whose text begins with an element's keyword and `(`, or nearly so.
    pub fn macros(&self) -> Limited<Vec<Arc<Signature>>> {
        self.find_macros(|expander| macros::all(expander, |_| true))
    }

    /// Those of them that the file itself defines, but for the parts of its [signatures](Self::signatures).
    pub fn own_macros(&self) -> Limited<Vec<Arc<Signature>>> {
        let parts: FxHashSet<FileSpan> =
            self.signatures.iter().flat_map(|it| &it.declaration.parts).copied().collect();
        let is_wanted =
            |name: FileSpan| name.file == SourceMap::MAIN_FILE && !parts.contains(&name);
        let main = &self.trace.source_map.files[SourceMap::MAIN_FILE as usize];
        let mut candidates = main.segments.iter().filter(|it| macros::may_be_text(main, it));
        let place = |span| FileSpan { file: SourceMap::MAIN_FILE, span };
        // Most shaders have none, which can be told without the macros of their headers.
        if !candidates.any(|it| it.macro_name.is_some_and(|name| is_wanted(place(name.span)))) {
            return Ok(Vec::new());
        }
        self.find_macros(|expander| macros::all(expander, |it| is_wanted(it.name().place)))
    }

    /// The names of the [macros](Self::macros), in lists that shaders with the same headers share.
    pub fn macro_names(&self) -> Limited<Vec<MacroNames>> {
        Ok(self.with_macros(listed::signature_macros)?.0)
    }

    /// `found` is what the branches that were taken declare. Headers are searched in full if
    /// `searches_headers`, and otherwise only for other definitions of the macros in `found`.
    pub fn untaken(&self, found: &[&Signature], searches_headers: bool) -> Limited<Untaken> {
        if !self.trace.is_whole || !untaken::has_candidates(&self.trace.source_map) {
            return Ok(Untaken::default());
        }
        let found: Vec<&Declaration> = found.iter().map(|it| &it.declaration).collect();
        let storage = Storage::default();
        let mut expander = Replay::new(&self.trace, &storage).expander;
        let untaken =
            untaken::search(&mut expander, &self.trace.branches, &found, searches_headers);
        let source_map = finish(expander)?;
        Ok(Untaken {
            signatures: with_source_map(untaken.declarations, &source_map),
            pieces: untaken.fragments.into_iter().map(|name| source_map.locate(name)).collect(),
        })
    }

    /// What the entry points use: a library's exports, and then any others. Each uses what it can
    /// reach by name.
    ///
    /// ```
    /// use rootsig::diagnostic::Source;
    /// use rootsig_hlsl::{Disk, Finder};
    ///
    /// let source = Source::new("a.hlsl", "
    ///     Texture2D albedo : register(t5), spare : register(t6);
    ///     float4 main() : SV_Target { return albedo.Load(0); }
    /// ");
    /// let unit = Finder::new(Disk).preprocess(&source, &Default::default());
    /// let module = &unit.entry_points()?[0].module;
    /// let [albedo] = &module.shaders[0].resources[..] else { panic!() };
    /// assert_eq!((albedo.name.as_deref(), albedo.register), (Some("albedo"), Some(5)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn entry_points(&self) -> Limited<Vec<Bindings>> {
        self.program()?.entry_points(&self.trace)
    }

    /// What those of these functions that there are would use, if they were compiled as entry points.
    pub fn functions(&self, names: &[&str]) -> Limited<Bindings> {
        self.program()?.functions(&self.trace, names)
    }

    /// The resources that are declared, whether or not an entry point uses them.
    pub fn declarations(&self) -> Limited<Vec<Declared>> {
        self.program()?.declarations(&self.trace)
    }

    /// Those of them that have a `register`, with its place and without their layouts.
    pub fn registers(&self) -> Limited<Vec<Registered>> {
        self.program()?.registers(&self.trace)
    }

    /// A condition that leaves out an entry point, and that tests a profile that was not given.
    pub fn hiding_entry_point(&self) -> Option<Location> {
        self.trace.guesses.iter().find(|it| it.condition.file == SourceMap::MAIN_FILE)?;
        self.program().ok()?.hiding_entry_point(&self.trace)
    }

    /// The kind of record that its shaders have, if any has one and all of those agree.
    pub fn record_kind(&self) -> Option<RecordKind> {
        self.program().ok()?.record_kind()
    }

    /// Each file, with the text that its conditionals surely left out, in order.
    pub fn left_out(&self) -> impl Iterator<Item = (&Arc<Source>, Vec<Span>)> {
        self.trace.left_out()
    }

    /// The profile with its entry points' stage, if that differs and could change the text.
    fn own_profile(&self) -> Option<Profile> {
        let given = self.trace.stage_test.and(self.trace.options.profile)?;
        let all = self.entry_points().ok()?;
        let mut stages = all.iter().flat_map(|Bindings { module, .. }| {
            module
                .shaders
                .iter()
                .map(|it| module.library.as_ref().map_or(it.stage, |_| Some(Stage::Library)))
        });
        let stage = stages.next().filter(|&first| stages.all(|it| it == first))??;
        let is_kept = given.stage().is_some_and(|it| it == stage || it == Stage::Library);
        (!is_kept && self.hiding_entry_point().is_none()).then(|| given.with_stage(stage))
    }

    fn program(&self) -> Limited<&Program> {
        self.program.get_or_init(|| Program::parse(&self.trace)).as_ref().map_err(Box::clone)
    }

    fn find_macros(
        &self,
        find: impl FnOnce(&mut Expander) -> Vec<Declaration>,
    ) -> Limited<Vec<Arc<Signature>>> {
        let (found, source_map) = self.with_macros(find)?;
        Ok(with_source_map(found, &source_map))
    }

    /// Past a limit, nothing more is worked on.
    fn with_macros<T: Default>(
        &self,
        read: impl FnOnce(&mut Expander) -> T,
    ) -> Limited<(T, Arc<SourceMap>)> {
        if !self.trace.is_whole {
            return Ok(Default::default());
        }
        let storage = Storage::default();
        let mut expander = Replay::new(&self.trace, &storage).into_final_macros();
        Ok((read(&mut expander), finish(expander)?))
    }
}

fn finish(mut expander: Expander) -> Limited<Arc<SourceMap>> {
    match expander.reports.pop_if(|report| report.code == Code::Limit) {
        Some(limit) => Err(limit.into()),
        None => Ok(Arc::new(expander.source_map)),
    }
}

fn with_source_map(found: Vec<Declaration>, source_map: &Arc<SourceMap>) -> Vec<Arc<Signature>> {
    let signature = |declaration| Signature { declaration, source_map: Arc::clone(source_map) };
    found.into_iter().map(signature).map(Arc::new).collect()
}
