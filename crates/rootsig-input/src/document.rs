//! The signatures in an input.

use std::sync::Arc;

use rootsig::container::{Container, Part};
use rootsig::diagnostic::{Code, Diagnostic, Location, Report, Source, Span};
use rootsig::read::{self, Named};
use rootsig::{Description, Error, Options, RootFlags, RootSignature};
use rootsig_hlsl::{Finder, Kind, Signature, Wanted};

use crate::form::{Form, skip_comments};
use crate::input::Input;
use crate::settings::Settings;

/// An input, with its signatures found.
#[derive(Debug)]
#[non_exhaustive]
pub struct Document {
    /// The input itself.
    pub source: Arc<Source>,
    /// Its signatures.
    pub entries: Vec<Entry>,
    /// Errors that belong to no one signature.
    pub reports: Vec<Report>,
    /// The files that it includes.
    pub headers: Vec<Arc<Source>>,
    form: Option<Form>,
    is_empty: bool,
}

/// One of a document's signatures.
#[derive(Debug)]
pub struct Entry {
    name: Option<String>,
    location: Location,
    body: Body,
}

#[derive(Debug)]
enum Body {
    Hlsl(Signature),
    Read(Form, Result<RootSignature, Error>),
}

impl Input {
    /// Finds the input's signatures. `wanted` says which of HLSL's macros count.
    pub fn open(&self, wanted: Wanted<'_>, settings: &Settings, finder: &Finder) -> Document {
        let mut document = Document {
            source: Source::opaque(&self.path),
            entries: Vec::new(),
            reports: Vec::new(),
            headers: Vec::new(),
            form: None,
            is_empty: false,
        };
        match self.decode() {
            Err(report) => document.reports.push(*report),
            Ok((form, source)) => {
                let is_binary = matches!(form, Form::Container | Form::Rts0);
                document.is_empty = if is_binary {
                    self.bytes.is_empty()
                } else {
                    source.text().trim_start().is_empty()
                };
                (document.form, document.source) = (Some(form), source);
                if form == Form::Hlsl {
                    document.scan(wanted, settings, finder);
                } else if let Err(error) = self.read_into(&mut document, form, &settings.options) {
                    document.reports = error
                        .diagnostics()
                        .iter()
                        .map(|it| it.clone().locate(&document.source))
                        .collect();
                }
            }
        }
        document
    }

    fn read_into(
        &self,
        document: &mut Document,
        form: Form,
        options: &Options,
    ) -> Result<(), Error> {
        let source = &document.source;
        let only = |signature| {
            vec![Entry { name: None, location: source.whole(), body: Body::Read(form, signature) }]
        };
        let each = |found: Vec<Named>| {
            let entry = |it: Named| Entry {
                name: it.name,
                location: source.at(it.span),
                body: Body::Read(form, it.signature),
            };
            found.into_iter().map(entry).collect()
        };
        document.entries = match form {
            Form::Text if self.may_be_empty || !skip_comments(source.text()).is_empty() => {
                only(rootsig::compile(source.text(), options))
            }
            Form::Text | Form::Hlsl => Vec::new(),
            _ if document.is_empty => Vec::new(),
            Form::Container => {
                let container = Container::parse(&self.bytes)?;
                let mut entries = match container.part(Part::RTS0) {
                    Some(_) => only(read::container(&self.bytes, options)),
                    None => Vec::new(),
                };
                entries.extend(rootsig_dxil::subobjects(&container)?.into_iter().map(|it| Entry {
                    location: source.at(Span::at(it.rts0.offset)),
                    body: Body::Read(form, read::part(it.rts0, options)),
                    name: Some(it.name),
                }));
                entries
            }
            Form::Rts0 => only(read::rts0(&self.bytes, options)),
            Form::Json => only(read::json(source.text(), options)),
            Form::Dump => each(read::dump(source.text(), options)?),
            Form::LlvmIr => each(read::llvm_ir(source.text(), options)?),
        };
        Ok(())
    }
}

impl Document {
    fn scan(&mut self, wanted: Wanted<'_>, settings: &Settings, finder: &Finder) {
        let scan = finder.scan(&self.source, &settings.preprocessor, wanted);
        let entry = |it: Signature| Entry {
            name: it.name().map(str::to_owned),
            location: it.location(),
            body: Body::Hlsl(it),
        };
        self.entries = scan.signatures.into_iter().map(entry).collect();
        (self.reports, self.headers) = (scan.reports, scan.headers);
    }

    /// Makes a missing include the lint that it is wherever nothing is built.
    pub fn tolerate_missing_includes(&mut self, options: &Options) {
        let level = options.severity(Code::MissingInclude);
        self.reports.retain(|report| report.code != Code::MissingInclude || level.is_some());
        for report in self.reports.iter_mut().filter(|report| report.code == Code::MissingInclude) {
            report.severity = level.unwrap_or(report.severity);
        }
    }

    /// Whether it is HLSL that neither has a signature nor speaks of one, so that its other
    /// mistakes are none of our business.
    pub fn is_unrelated(&self) -> bool {
        self.form == Some(Form::Hlsl)
            && self.entries.is_empty()
            && !self.source.text().contains("RootSignature")
    }

    /// The error for a document that has no signature.
    pub fn no_signature(&self) -> Report {
        let message = match self.form {
            _ if self.is_empty => "the file is empty, so it has no root signature",
            Some(Form::Hlsl) => {
                "no root signature found; expected `[RootSignature(\"…\")]`, a \
                 `GlobalRootSignature` or `LocalRootSignature`, or a macro such as \
                 `#define RS \"CBV(b0)\"`"
            }
            Some(Form::LlvmIr) => {
                "no root signature found; the module lists none in `!dx.rootsignatures`"
            }
            Some(Form::Dump) => "no root signature found; the text has no `RootElements{…}`",
            Some(Form::Container) => {
                "no root signature found; \
                 the container has neither an RTS0 part nor a signature subobject"
            }
            _ => "no root signature found; the file has only comments",
        };
        Diagnostic::new(Code::NoSignature, self.source.whole(), message)
    }
}

impl Entry {
    /// The name of its function, subobject or macro.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// How it was declared in HLSL, if that is known, or else the name of the input's form.
    pub fn kind(&self) -> String {
        match &self.body {
            Body::Hlsl(signature) => signature.kind().to_string(),
            Body::Read(Form::Container, Ok(signature)) if self.name.is_some() => {
                let is_local = signature.flags().contains(RootFlags::LOCAL_ROOT_SIGNATURE);
                let kind = if is_local { Kind::Local } else { Kind::Global };
                kind.to_string()
            }
            Body::Read(form, _) => form.name().to_owned(),
        }
    }

    /// Where it begins.
    pub fn location(&self) -> &Location {
        &self.location
    }

    /// Its text and source map, if it was found in HLSL.
    pub fn in_hlsl(&self) -> Option<&Signature> {
        match &self.body {
            Body::Hlsl(signature) => Some(signature),
            Body::Read(..) => None,
        }
    }

    /// The signature if it is valid, and its diagnostics.
    pub fn compile(&self, options: &Options) -> (Option<RootSignature>, Vec<Report>) {
        let (signature, diagnostics) = match &self.body {
            Body::Hlsl(signature) => return signature.compile(options),
            Body::Read(_, Ok(signature)) => (Some(signature.clone()), signature.diagnostics()),
            Body::Read(_, Err(error)) => (None, error.diagnostics()),
        };
        (signature, diagnostics.iter().map(|it| self.locate(it.clone())).collect())
    }

    /// What a binary says that was read whole but breaks a rule, as blobs from captures do.
    pub(crate) fn invalid_binary(&self) -> Option<&Description> {
        match &self.body {
            Body::Read(Form::Container | Form::Rts0, Err(error)) => error.description(),
            _ => None,
        }
    }

    /// Moves a diagnostic about the signature to the files.
    pub fn locate(&self, diagnostic: Diagnostic) -> Report {
        match &self.body {
            Body::Hlsl(signature) => signature.locate(diagnostic),
            Body::Read(..) => diagnostic.locate(self.location.source()),
        }
    }

    /// Whether two entries are one signature, declared twice.
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        match (&self.body, &other.body) {
            (Body::Hlsl(a), Body::Hlsl(b)) => {
                let marks = |it: &'_ Signature| {
                    it.text().replace(|c: char| c.is_ascii_whitespace(), "").to_ascii_lowercase()
                };
                let is_local = |it: &Signature| it.kind() == Kind::Local;
                is_local(a) == is_local(b) && (a.text() == b.text() || marks(a) == marks(b))
            }
            (Body::Read(_, Ok(a)), Body::Read(_, Ok(b))) => a == b,
            _ => false,
        }
    }
}
