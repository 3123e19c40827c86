//! One input in one variant. It is read once, and each of its parts is worked out on first use.

mod entry;
mod shaders;
mod signatures;
mod stored;

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

pub use entry::Entry;
use rootsig::Purpose;
use rootsig::diagnostic::{Code, Location, Report, Source};
use rootsig_fs::Memo;
use rootsig_hlsl::{Finder, Limited, TranslationUnit};
pub use shaders::ShaderFile;
pub(crate) use shaders::advice;
use signatures::Checkable;

use crate::config::Settings;
use crate::diagnosed::Fallible;
use crate::formats::{Form, Input, looks_like_host_code, skip_comments};

/// An input, as one variant of its settings has it.
#[non_exhaustive]
pub struct Analysis {
    /// The input itself.
    pub source: Arc<Source>,
    /// Its form.
    pub form: Form,
    /// Its settings.
    pub settings: Arc<Settings>,
    /// The mistakes that belong to no one signature.
    pub reports: Vec<Report>,
    /// Its signatures, but for HLSL's macros.
    declared: Vec<Arc<Entry>>,
    body: Body,
    is_empty: bool,

    macros: OnceLock<Limited<Vec<Arc<Entry>>>>,
    macros_by_name: Memo<String, Limited<Option<Arc<Entry>>>>,
    checkable: OnceLock<Checkable>,
    shaders: OnceLock<Fallible<Vec<Arc<ShaderFile>>>>,
}

enum Body {
    Hlsl(Box<TranslationUnit>),
    /// The arrays of a C header.
    Arrays(Vec<Arc<Analysis>>),
    /// With its name and place, if it is one of those.
    Stored(Input, Option<ArrayName>),
}

#[derive(Clone)]
struct ArrayName {
    /// `None` in a file that is nothing but the list.
    name: Option<String>,
    location: Location,
}

impl Analysis {
    /// One for each of these settings, or if the input is no source, for `shared` alone.
    pub(crate) fn of_variants(
        mut input: Input,
        shared: &Arc<Settings>,
        variants: &[Arc<Settings>],
        finder: &Finder,
    ) -> Fallible<Vec<Arc<Self>>> {
        let (form, source) = input.decode_taking_hlsl().map_err(|report| vec![*report])?;
        let analyze = |input, settings| {
            let source = Arc::clone(&source);
            Arc::new(match form {
                Form::Hlsl => Self::of_hlsl(source, settings, finder),
                Form::CArrays => Self::of_arrays(source, settings),
                _ => Self::of_stored(input, form, source, settings, None),
            })
        };
        Ok(match form.is_source() && !variants.is_empty() {
            true => variants.iter().map(|settings| analyze(input.clone(), settings)).collect(),
            false => vec![analyze(input, shared)],
        })
    }

    /// Of an input that has nothing in it.
    pub(crate) fn of_nothing(settings: &Arc<Settings>) -> Self {
        Self::new(Source::opaque(""), Form::CArrays, settings, Body::Arrays(Vec::new()))
    }

    fn new(source: Arc<Source>, form: Form, settings: &Arc<Settings>, body: Body) -> Self {
        let is_empty = match &body {
            Body::Stored(input, _) if form.is_binary() => input.bytes.is_empty(),
            _ => source.text().trim_start().is_empty(),
        };
        Self {
            source,
            form,
            settings: Arc::clone(settings),
            reports: Vec::new(),
            declared: Vec::new(),
            body,
            is_empty,
            macros: OnceLock::new(),
            macros_by_name: Memo::default(),
            checkable: OnceLock::new(),
            shaders: OnceLock::new(),
        }
    }

    fn of_hlsl(source: Arc<Source>, settings: &Arc<Settings>, finder: &Finder) -> Self {
        let mut unit = finder.preprocess(&source, &settings.preprocessor);
        let options = &settings.options;
        let leveled = |report: Report| match (report.code, options.purpose) {
            (Code::MissingInclude, Purpose::Check) | (Code::UnknownDirective, _) => {
                options.leveled_in_place(report)
            }
            _ => Some(report),
        };
        let reports = unit.reports.drain(..).filter_map(leveled).collect();
        let declared = Entry::all_in(&unit, unit.signatures.clone(), settings);
        let body = Body::Hlsl(unit.into());
        let mut this = Self { reports, declared, ..Self::new(source, Form::Hlsl, settings, body) };
        if !this.reports.is_empty() && this.is_host_code() {
            this.reports.clear();
        }
        this
    }

    /// Whether it is a program's own code, with nothing in it for shaders. Its includes and
    /// directives are then no mistakes.
    fn is_host_code(&self) -> bool {
        self.unit().is_some()
            && looks_like_host_code(&self.source)
            && self.all_signatures().is_ok_and(|it| it.is_empty())
            && self.shaders().is_ok_and(<[_]>::is_empty)
    }

    /// Its text after preprocessing, if it is HLSL.
    pub fn unit(&self) -> Option<&TranslationUnit> {
        match &self.body {
            Body::Hlsl(unit) => Some(unit),
            _ => None,
        }
    }

    /// The files that it includes.
    pub fn headers(&self) -> &[Arc<Source>] {
        self.unit().map_or(&[], |unit| &unit.headers)
    }

    /// Whether an include found nothing.
    pub fn lacks_header(&self) -> bool {
        self.unit().is_some_and(|unit| !unit.missing_headers.is_empty())
    }

    /// The name of its variant, if its settings have several.
    pub fn variant(&self) -> Option<&str> {
        self.settings.variant.as_deref()
    }

    /// The files but itself that a result is made from.
    pub(crate) fn dependencies(&self) -> impl Iterator<Item = PathBuf> {
        let headers = self.headers().iter().map(|header| header.path().to_owned());
        headers.chain(self.settings.path.clone())
    }

    /// Fails with its reports if one is an error.
    pub(crate) fn require_sound(&self) -> Fallible<()> {
        if self.reports.iter().any(Report::is_error) { Err(self.reports.clone()) } else { Ok(()) }
    }

    /// The array of this name, if it is a C header that has just one.
    pub(crate) fn array(&self, name: &str) -> Option<&Arc<Self>> {
        let Body::Arrays(arrays) = &self.body else { return None };
        let mut named = arrays.iter().filter(|it| it.array_name() == Some(name));
        named.next().filter(|_| named.next().is_none())
    }

    /// The array that a name chooses, or else itself and the name.
    pub(crate) fn narrowed<'a>(&'a self, name: Option<&'a str>) -> (&'a Self, Option<&'a str>) {
        name.and_then(|name| self.array(name)).map_or((self, name), |array| (array, None))
    }

    /// Its name, if it is an array in a C header.
    pub(crate) fn array_name(&self) -> Option<&str> {
        match &self.body {
            Body::Stored(_, Some(array)) => array.name.as_deref(),
            _ => None,
        }
    }

    /// False for HLSL that does not speak of a signature, whose other mistakes are no business of
    /// ours if it has none.
    pub(crate) fn may_mean_a_signature(&self) -> bool {
        self.form != Form::Hlsl || self.source.text().contains("RootSignature")
    }

    fn has_only_comments(&self) -> bool {
        skip_comments(self.source.text()).is_empty()
    }
}
