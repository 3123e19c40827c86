//! Every form but HLSL. These need no preprocessor.

use std::ffi::OsString;
use std::sync::Arc;

use rootsig::container::{Container, Part};
use rootsig::diagnostic::{Source, Span};
use rootsig::read::{self, Named};
use rootsig::{Error, Options, RootSignature};

use super::entry::Entry;
use super::{Analysis, ArrayName, Body};
use crate::config::Settings;
use crate::formats::arrays::{self, Array};
use crate::formats::{Form, Input};

/// A signature's name, where it begins, and what it reads as.
type Found = (Option<String>, Span, Result<RootSignature, Error>);

impl Analysis {
    pub(super) fn of_stored(
        input: Input,
        form: Form,
        source: Arc<Source>,
        settings: &Arc<Settings>,
        array: Option<ArrayName>,
    ) -> Self {
        let mut analysis = Self::new(source, form, settings, Body::Stored(input, array.clone()));
        let source = &analysis.source;
        // An array's own signature goes by its name, and a library's subobjects by theirs.
        let entry = |(name, span, signature): Found| {
            let (name, location, form) = match array.clone() {
                None => (name, source.at(span), form),
                Some(array) if name.is_some() => (name, array.location, form),
                Some(array) => (array.name, array.location, Form::CArrays),
            };
            Entry::of_stored(name, location, source, form, signature, &settings.options)
        };
        match analysis.read_signatures(&settings.options) {
            Ok(found) => analysis.declared = found.into_iter().map(entry).collect(),
            Err(error) => analysis.reports = error.locate(source),
        }
        analysis
    }

    pub(super) fn of_arrays(source: Arc<Source>, settings: &Arc<Settings>) -> Self {
        let analyze = |Array { name, span, bytes }| {
            let mut path = source.path().as_os_str().to_owned();
            path.extend(name.iter().map(|name| OsString::from(format!("#{name}"))));
            let errors = bytes.as_ref().err().map(|error| error.locate(&source));
            let input = Input::new(path, bytes.unwrap_or_default());
            let form = if input.is_container() { Form::Container } else { Form::Rts0 };
            let own_source = Source::opaque(&input.path);
            let array = Some(ArrayName { name, location: source.at(span) });
            let mut analysis = Self::of_stored(input, form, own_source, settings, array);
            analysis.reports.extend(errors.into_iter().flatten());
            Arc::new(analysis)
        };
        let arrays: Vec<Arc<Self>> = arrays::find(source.text()).map(analyze).collect();
        Self {
            reports: arrays.iter().flat_map(|it| it.reports.clone()).collect(),
            declared: arrays.iter().flat_map(|it| it.declared.clone()).collect(),
            ..Self::new(source, Form::CArrays, settings, Body::Arrays(arrays))
        }
    }

    fn read_signatures(&self, options: &Options) -> Result<Vec<Found>, Error> {
        let Body::Stored(input, _) = &self.body else { return Ok(Vec::new()) };
        let text = self.source.text();
        let only = |signature| Ok(vec![(None, Span::WHOLE, signature)]);
        let each =
            |all: Vec<Named>| all.into_iter().map(|it| (it.name, it.span, it.signature)).collect();
        match self.form {
            Form::Text if input.may_be_empty || !self.has_only_comments() => {
                only(rootsig::compile(text, options))
            }
            _ if self.is_empty => Ok(Vec::new()),
            Form::Container => in_container(&input.bytes, options),
            Form::Rts0 => only(read::rts0(&input.bytes, options)),
            Form::Json => only(read::json(text, options)),
            Form::Dump => read::dump(text, options).map(each),
            Form::LlvmIr => read::llvm_ir(text, options).map(each),
            Form::Text | Form::Hlsl | Form::CArrays => Ok(Vec::new()),
        }
    }
}

fn in_container(bytes: &[u8], options: &Options) -> Result<Vec<Found>, Error> {
    let container = Container::parse(bytes)?;
    let embedded = container.part(Part::RTS0).map(|_| read::container(bytes, options));
    let mut found = Vec::from_iter(embedded.map(|signature| (None, Span::WHOLE, signature)));
    let mut options = options.clone();
    options.record = options.record.or_else(|| rootsig_dxil::record_kind(&container));
    for subobject in rootsig_dxil::subobjects(&container)? {
        let signature = read::part(subobject.rts0, &options);
        found.push((Some(subobject.name), Span::at(subobject.rts0.offset), signature));
    }
    Ok(found)
}
