//! One of an input's signatures.

use std::fmt;
use std::sync::{Arc, OnceLock};

use rootsig::diagnostic::{Diagnostic, Location, Report, Source, Span};
use rootsig::{Description, Error, Options, RootFlags, RootSignature};
use rootsig_hlsl::{Kind, Signature, TranslationUnit};

use crate::config::Settings;
use crate::formats::Form;

/// One of an input's signatures. It is compiled on first use.
pub struct Entry {
    name: Option<String>,
    location: Location,
    options: Options,
    body: Body,
    identity: OnceLock<Vec<u8>>,
}

enum Body {
    Hlsl(Arc<Signature>, OnceLock<(Option<RootSignature>, Vec<Report>)>),
    Stored {
        /// What its spans count in: the input, or one of the input's arrays.
        source: Arc<Source>,
        form: Form,
        signature: Result<RootSignature, Error>,
        reports: Vec<Report>,
    },
}

impl Entry {
    pub(super) fn all_in(
        unit: &TranslationUnit,
        signatures: impl IntoIterator<Item = Arc<Signature>>,
        settings: &Settings,
    ) -> Vec<Arc<Self>> {
        let mut record_kind = None;
        let entry = |signature: Arc<Signature>| {
            let mut options = signature.options(&settings.options);
            if options.record.is_none() && signature.may_be_local() {
                options.record = *record_kind.get_or_insert_with(|| unit.record_kind());
            }
            let (name, location) = (signature.name().map(str::to_owned), signature.location());
            Arc::new(Self {
                name,
                location,
                options,
                body: Body::Hlsl(signature, OnceLock::new()),
                identity: OnceLock::new(),
            })
        };
        signatures.into_iter().map(entry).collect()
    }

    pub(super) fn of_stored(
        name: Option<String>,
        location: Location,
        source: &Arc<Source>,
        form: Form,
        signature: Result<RootSignature, Error>,
        options: &Options,
    ) -> Arc<Self> {
        let diagnostics = signature.as_ref().map_or_else(Error::diagnostics, |it| it.diagnostics());
        let reports = diagnostics.iter().map(|it| it.clone().locate(source)).collect();
        let body = Body::Stored { source: Arc::clone(source), form, signature, reports };
        Arc::new(Self { name, location, options: options.clone(), body, identity: OnceLock::new() })
    }

    /// The name of its function, subobject, macro or array.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The name that people know it by: that of its macro, or else its own.
    pub fn title(&self) -> Option<&str> {
        let attribute = self.in_hlsl().filter(|it| it.kind() == Kind::Attribute);
        attribute.and_then(Signature::own_macro).map(|it| it.name).or(self.name())
    }

    /// How it was declared in HLSL, if that is known, or else the name of the input's form.
    pub fn kind(&self) -> String {
        match &self.body {
            Body::Hlsl(signature, _) => signature.kind().to_string(),
            Body::Stored { form: Form::Container, signature: Ok(_), .. } if self.name.is_some() => {
                if self.is_local() { Kind::Local } else { Kind::Global }.to_string()
            }
            Body::Stored { form, .. } => form.name().to_owned(),
        }
    }

    /// Where it begins.
    pub fn location(&self) -> &Location {
        &self.location
    }

    /// The options that it is read with.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Its text and source map, if it was found in HLSL.
    pub fn in_hlsl(&self) -> Option<&Signature> {
        match &self.body {
            Body::Hlsl(signature, _) => Some(signature),
            Body::Stored { .. } => None,
        }
    }

    /// Its text, if it is written in the language.
    pub fn text(&self) -> Option<&str> {
        match &self.body {
            Body::Hlsl(signature, _) => Some(signature.text()),
            Body::Stored { form: Form::Text, source, .. } => Some(source.text()),
            Body::Stored { .. } => None,
        }
    }

    /// Whether all of its text could be read.
    pub fn is_whole(&self) -> bool {
        self.in_hlsl().is_none_or(Signature::is_whole)
    }

    /// The signature, if it is whole and has no error.
    pub fn signature(&self) -> Option<&RootSignature> {
        self.compiled().0
    }

    /// Its errors, warnings and notes.
    pub fn reports(&self) -> &[Report] {
        self.compiled().1
    }

    fn compiled(&self) -> (Option<&RootSignature>, &[Report]) {
        match &self.body {
            Body::Hlsl(text, compiled) => {
                let (signature, reports) = compiled.get_or_init(|| text.compile(&self.options));
                (signature.as_ref(), reports)
            }
            Body::Stored { signature, reports, .. } => (signature.as_ref().ok(), reports),
        }
    }

    /// Where a span of its [text](Self::text) is spelt; or if it has none, where it begins.
    pub fn location_of(&self, span: Span) -> Location {
        match &self.body {
            Body::Hlsl(signature, _) => signature.location_of(span),
            Body::Stored { form: Form::Text, source, .. } => source.at(span),
            Body::Stored { .. } => self.location.clone(),
        }
    }

    /// Moves a diagnostic about the signature to the files.
    pub fn locate(&self, diagnostic: Diagnostic) -> Report {
        match &self.body {
            Body::Hlsl(signature, _) => signature.locate(diagnostic),
            Body::Stored { source, .. } => diagnostic.locate(source),
        }
    }

    /// What makes two the same signature: their bytes or, if they have errors, their text.
    pub fn identity(&self) -> &[u8] {
        self.identity.get_or_init(|| match (self.signature(), self.text()) {
            (Some(signature), _) => signature.rts0(),
            (None, Some(text)) => text.into(),
            (None, None) => self.location.to_string().into(),
        })
    }

    /// Whether two have one [identity](Self::identity).
    pub fn is_same_as(&self, other: &Self) -> bool {
        let has_same_text = self.text().is_some() && self.text() == other.text();
        has_same_text && self.options == other.options || self.identity() == other.identity()
    }

    /// How a command line or `rootsig.toml` names it: `PATH`, or `PATH#NAME`.
    pub fn reference(&self) -> String {
        let path = self.location.source().path().to_string_lossy();
        self.title().map_or_else(|| path.to_string(), |name| format!("{path}#{name}"))
    }

    /// Whether it is a macro in HLSL.
    pub fn is_macro(&self) -> bool {
        self.in_hlsl().is_some_and(|signature| signature.kind() == Kind::Macro)
    }

    pub(crate) fn is_attribute(&self) -> bool {
        self.in_hlsl().is_some_and(|it| it.kind() == Kind::Attribute && it.is_declared())
    }

    pub(crate) fn is_local(&self) -> bool {
        self.in_hlsl().is_some_and(|it| it.kind() == Kind::Local)
            || self
                .signature()
                .is_some_and(|it| it.flags().contains(RootFlags::LOCAL_ROOT_SIGNATURE))
    }

    /// What a binary says that was read whole but breaks a rule, as blobs from captures do.
    pub(crate) fn invalid_binary(&self) -> Option<&Description> {
        let Body::Stored { form, signature, .. } = &self.body else { return None };
        signature
            .as_ref()
            .err()
            .filter(|_| form.is_binary() || *form == Form::CArrays)?
            .description()
    }
}

impl fmt::Debug for Entry {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Entry");
        fields.field("name", &self.name).field("location", &self.location).finish_non_exhaustive()
    }
}
