//! The signatures in every form but HLSL, which need no preprocessor.

use std::sync::{Arc, Mutex, PoisonError};

use rootsig::container::{Container, Part};
use rootsig::diagnostic::{Location, Report, Source, Span};
use rootsig::read::{self, Named};
use rootsig::{Error, Options, RootSignature};

use crate::arrays::{self, Array};
use crate::form::{Form, skip_comments};
use crate::input::Input;

/// One signature, as some options read it.
#[derive(Debug)]
pub(crate) struct Found {
    pub name: Option<String>,
    pub location: Location,
    /// What its spans count in: the input, or one of the input's arrays.
    pub source: Arc<Source>,
    pub form: Form,
    pub signature: Result<RootSignature, Error>,
}

pub(crate) type Reading = Result<Arc<[Found]>, Vec<Report>>;

/// An input that can be read again with other options.
#[derive(Debug)]
pub(crate) struct Stored {
    input: Input,
    form: Form,
    source: Arc<Source>,
    /// All of its entries are usually asked for with the same options.
    latest: Mutex<Option<(Options, Reading)>>,
}

impl Stored {
    pub fn new(input: Input, form: Form, source: Arc<Source>) -> Self {
        Self { input, form, source, latest: Mutex::default() }
    }

    pub fn read(&self, options: &Options) -> Reading {
        let mut latest = self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        latest.take_if(|(known, _)| known != options);
        let read = || (options.clone(), self.find(options).map(Arc::from));
        latest.get_or_insert_with(read).1.clone()
    }

    fn find(&self, options: &Options) -> Result<Vec<Found>, Vec<Report>> {
        let text = self.source.text();
        let bytes = &self.input.bytes;
        let only = |signature| Ok(vec![self.found(None, Span::WHOLE, signature)]);
        let each = |all: Vec<Named>| {
            all.into_iter().map(|it| self.found(it.name, it.span, it.signature)).collect()
        };
        let found = match self.form {
            Form::Text if self.input.may_be_empty || !skip_comments(text).is_empty() => {
                only(rootsig::compile(text, options))
            }
            Form::Text | Form::Hlsl => Ok(Vec::new()),
            _ if is_empty(&self.input, self.form, &self.source) => Ok(Vec::new()),
            Form::Container => self.in_container(options),
            Form::Rts0 => only(read::rts0(bytes, options)),
            Form::Json => only(read::json(text, options)),
            Form::Dump => read::dump(text, options).map(each),
            Form::LlvmIr => read::llvm_ir(text, options).map(each),
            Form::CArrays => return self.in_arrays(options),
        };
        found.map_err(|error| error.locate(&self.source))
    }

    fn found(
        &self,
        name: Option<String>,
        span: Span,
        signature: Result<RootSignature, Error>,
    ) -> Found {
        let source = Arc::clone(&self.source);
        Found { name, location: source.at(span), source, form: self.form, signature }
    }

    fn in_container(&self, options: &Options) -> Result<Vec<Found>, Error> {
        let container = Container::parse(&self.input.bytes)?;
        let mut found = Vec::new();
        if container.part(Part::RTS0).is_some() {
            found.push(self.found(None, Span::WHOLE, read::container(&self.input.bytes, options)));
        }
        let mut options = options.clone();
        options.record = options.record.or_else(|| rootsig_dxil::record_kind(&container));
        for subobject in rootsig_dxil::subobjects(&container)? {
            let signature = read::part(subobject.rts0, &options);
            found.push(self.found(
                Some(subobject.name),
                Span::at(subobject.rts0.offset),
                signature,
            ));
        }
        Ok(found)
    }

    fn in_arrays(&self, options: &Options) -> Result<Vec<Found>, Vec<Report>> {
        let mut found = Vec::new();
        for array in arrays::find(self.source.text()) {
            found.extend(self.in_array(array, options)?);
        }
        Ok(found)
    }

    /// An array's own signature goes by its name, and a library's subobjects by theirs.
    fn in_array(&self, array: Array, options: &Options) -> Result<Vec<Found>, Vec<Report>> {
        let name = array.name.clone();
        let location = self.source.at(array.span);
        let input = self.input.array(&self.source, array)?;
        let (form, source) = input.decode().map_err(|report| vec![*report])?;
        let mut found = Self::new(input, form, source).find(options)?;
        for signature in &mut found {
            signature.location = location.clone();
            if signature.name.is_none() {
                signature.name = name.clone();
                signature.form = Form::CArrays;
            }
        }
        Ok(found)
    }
}

pub(crate) fn is_empty(input: &Input, form: Form, source: &Source) -> bool {
    if form.is_binary() { input.bytes.is_empty() } else { source.text().trim_start().is_empty() }
}
