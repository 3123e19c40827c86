//! One of an input's signatures.

use std::sync::Arc;

use rootsig::diagnostic::{Diagnostic, Location, Report};
use rootsig::{Description, Options, RootFlags, RootSignature};
use rootsig_hlsl::{Kind, Signature};

use crate::form::Form;
use crate::stored::{Found, Stored};

/// One of a document's signatures.
#[derive(Debug)]
pub struct Entry {
    location: Location,
    body: Body,
}

#[derive(Debug)]
enum Body {
    Hlsl(Signature),
    Stored(Slot),
}

/// A place in the list of a stored input's signatures.
#[derive(Debug)]
struct Slot {
    stored: Arc<Stored>,
    /// The list, as the options that the document was opened with read it.
    opened: Arc<[Found]>,
    index: usize,
}

impl Slot {
    fn found(&self) -> &Found {
        &self.opened[self.index]
    }

    fn compile(&self, options: &Options) -> (Option<RootSignature>, Vec<Report>) {
        let all = match self.stored.read(options) {
            Ok(all) => all,
            Err(reports) => return (None, reports),
        };
        let Found { source, signature, .. } = &all[self.index];
        match signature {
            Ok(signature) => {
                let reports = signature.diagnostics().iter().map(|it| it.clone().locate(source));
                (Some(signature.clone()), reports.collect())
            }
            Err(error) => (None, error.locate(source)),
        }
    }
}

impl Entry {
    pub(crate) fn of_hlsl(signature: Signature) -> Self {
        Self { location: signature.location(), body: Body::Hlsl(signature) }
    }

    pub(crate) fn all_of(stored: Stored, options: &Options) -> Result<Vec<Self>, Vec<Report>> {
        let opened = stored.read(options)?;
        let stored = Arc::new(stored);
        let entry = |(index, found): (usize, &Found)| {
            let slot = Slot { stored: Arc::clone(&stored), opened: Arc::clone(&opened), index };
            Self { location: found.location.clone(), body: Body::Stored(slot) }
        };
        Ok(opened.iter().enumerate().map(entry).collect())
    }

    /// The name of its function, subobject, macro or array.
    pub fn name(&self) -> Option<&str> {
        match &self.body {
            Body::Hlsl(signature) => signature.name(),
            Body::Stored(slot) => slot.found().name.as_deref(),
        }
    }

    /// How it was declared in HLSL, if that is known, or else the name of the input's form.
    pub fn kind(&self) -> String {
        let found = match &self.body {
            Body::Hlsl(signature) => return signature.kind().to_string(),
            Body::Stored(slot) => slot.found(),
        };
        match found {
            Found { form: Form::Container, name: Some(_), signature: Ok(subobject), .. } => {
                let is_local = subobject.flags().contains(RootFlags::LOCAL_ROOT_SIGNATURE);
                if is_local { Kind::Local } else { Kind::Global }.to_string()
            }
            _ => found.form.name().to_owned(),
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
            Body::Stored(_) => None,
        }
    }

    /// The signature if it is valid under these options, and its diagnostics.
    pub fn compile(&self, options: &Options) -> (Option<RootSignature>, Vec<Report>) {
        match &self.body {
            Body::Hlsl(signature) => signature.compile(options),
            Body::Stored(slot) => slot.compile(options),
        }
    }

    /// Moves a diagnostic about the signature to the files.
    pub fn locate(&self, diagnostic: Diagnostic) -> Report {
        match &self.body {
            Body::Hlsl(signature) => signature.locate(diagnostic),
            Body::Stored(slot) => diagnostic.locate(&slot.found().source),
        }
    }

    pub(crate) fn is_macro(&self) -> bool {
        self.in_hlsl().is_some_and(|signature| signature.kind() == Kind::Macro)
    }

    /// What a binary says that was read whole but breaks a rule, as blobs from captures do.
    pub(crate) fn invalid_binary(&self) -> Option<&Description> {
        let Body::Stored(slot) = &self.body else { return None };
        let Found { form, signature, .. } = slot.found();
        let is_binary = form.is_binary() || *form == Form::CArrays;
        signature.as_ref().err().filter(|_| is_binary)?.description()
    }

    /// Whether two entries are one signature, declared twice.
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        match (&self.body, &other.body) {
            (Body::Hlsl(a), Body::Hlsl(b)) => {
                let marks = |it: &Signature| {
                    it.text().replace(|c: char| c.is_ascii_whitespace(), "").to_ascii_lowercase()
                };
                let is_local = |it: &Signature| it.kind() == Kind::Local;
                is_local(a) == is_local(b) && (a.text() == b.text() || marks(a) == marks(b))
            }
            (Body::Stored(a), Body::Stored(b)) => {
                matches!((&a.found().signature, &b.found().signature), (Ok(a), Ok(b)) if a == b)
            }
            _ => false,
        }
    }
}
