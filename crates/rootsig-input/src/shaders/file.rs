//! From an origin to the shaders in it.

use std::sync::Arc;

use rootsig::container::Container;
use rootsig::diagnostic::{Code, Diagnostic, Location, Report, Setting, Source};
use rootsig::text::{listed, nearest, quote};
use rootsig_dxil::Bindings;
use rootsig_shader::Module;

use super::source::InSource;
use crate::input::Input;
use crate::origin::Origin;
use crate::project::Project;

/// A compiled shader or library, from a file or from one of a header's arrays; or HLSL source.
#[derive(Debug)]
#[non_exhaustive]
pub struct ShaderFile {
    /// Its bytes, and what to call them.
    pub input: Input,
    /// What it binds.
    pub module: Module,
    /// Why some names, sizes or members are missing.
    pub warnings: Vec<Report>,
    pub(super) in_source: Option<InSource>,
}

impl ShaderFile {
    /// Reads a container.
    pub(super) fn read(input: Input) -> Result<Self, Vec<Report>> {
        let source = Source::opaque(&input.path);
        let bindings = Container::parse(&input.bytes).and_then(|it| Bindings::of(&it));
        let bindings = bindings.map_err(|error| error.locate(&source))?;
        let warnings = bindings.warnings().into_iter().map(|it| it.locate(&source)).collect();
        Ok(Self { input, module: bindings.module, warnings, in_source: None })
    }

    pub(super) fn source(&self) -> Arc<Source> {
        Source::opaque(&self.input.path)
    }

    /// What messages call it.
    pub(super) fn name(&self) -> String {
        self.input.path.to_string_lossy().into_owned()
    }
}

impl Project {
    /// The one container in an input: the file itself, or a header's only or chosen array.
    pub fn container(&self, origin: &Origin) -> Result<Input, Vec<Report>> {
        let mut containers = containers_among(self.binaries(origin)?, origin)?;
        let is_named = |input: &Input| {
            let subobjects =
                Container::parse(&input.bytes).and_then(|it| rootsig_dxil::subobjects(&it));
            array_name(origin, input) == origin.name()
                || subobjects.iter().flatten().any(|it| Some(&*it.name) == origin.name())
        };
        if origin.name().is_some() && !containers.iter().any(is_named) {
            // The name must then be a function's.
            containers = self.shaders_named(origin, None)?.into_iter().map(|it| it.input).collect();
        }
        if containers.len() == 1 {
            return Ok(containers.remove(0));
        }
        let names = listed(containers.iter().filter_map(|it| array_name(origin, it)).map(quote));
        let message = format!(
            "there are {} arrays: {names}; put `#` and the name of one after the path",
            containers.len()
        );
        Err(vec![Diagnostic::new(Code::AmbiguousSignature, whole(origin), message)])
    }

    /// The shaders in an input. The origin's name, or else the request's, chooses an array, a
    /// function or a hit group.
    pub fn shaders(&self, origin: &Origin) -> Result<Vec<ShaderFile>, Vec<Report>> {
        self.shaders_named(origin, self.request.entry.as_deref())
    }

    /// The same as one module, without what only ties a library's shaders to signatures if there
    /// are several. A shader that records no name goes by that of its array.
    pub fn bindings(&self, origin: &Origin) -> (Option<Module>, Vec<Report>) {
        let files = match self.shaders(origin) {
            Ok(files) => files,
            Err(reports) => return (None, reports),
        };
        let is_alone = files.len() == 1;
        let mut whole = Module::default();
        let mut reports = Vec::new();
        for ShaderFile { input, mut module, warnings, .. } in files {
            if let (Some(array), [only]) = (array_name(origin, &input), &mut module.shaders[..])
                && module.library.is_none()
                && (only.name.is_none() || !is_alone)
            {
                only.name = Some(array.to_owned());
            }
            whole.shaders.extend(module.shaders);
            whole.library = module.library.filter(|_| is_alone);
            reports.extend(warnings);
        }
        (Some(whole), reports)
    }

    /// `entry` chooses a function, unless the origin has a name for one.
    pub(super) fn shaders_named(
        &self,
        origin: &Origin,
        entry: Option<&str>,
    ) -> Result<Vec<ShaderFile>, Vec<Report>> {
        self.shaders_among(self.binaries(origin), origin, entry)
    }

    /// The same, for an origin whose [binaries](Self::binaries) have been read.
    pub(super) fn shaders_among(
        &self,
        binaries: Result<Vec<Input>, Vec<Report>>,
        origin: &Origin,
        entry: Option<&str>,
    ) -> Result<Vec<ShaderFile>, Vec<Report>> {
        let mut containers = match binaries.and_then(|it| containers_among(it, origin)) {
            Ok(containers) => containers,
            Err(reports) => {
                let source = self.source_shaders(origin, origin.name().or(entry));
                return Ok(vec![source.unwrap_or(Err(reports))?]);
            }
        };
        // A header may have its signatures beside its shaders.
        if containers.iter().any(holds_shader) {
            containers.retain(holds_shader);
        }
        let array = containers.first().and_then(|first| array_name(origin, first));
        let function = origin.name().into_iter().chain(entry).find(|&name| Some(name) != array);
        let files = containers.into_iter().map(ShaderFile::read).collect::<Result<Vec<_>, _>>()?;
        match function {
            Some(name) => select(files, origin, name).map_err(|report| vec![*report]),
            None => Ok(files),
        }
    }
}

fn containers_among(mut binaries: Vec<Input>, origin: &Origin) -> Result<Vec<Input>, Vec<Report>> {
    let found = match binaries.first().map(|first| &first.bytes[..]) {
        _ if binaries.iter().any(Input::is_container) => {
            binaries.retain(Input::is_container);
            return Ok(binaries);
        }
        None => "the file has no array of a container's bytes",
        Some([]) => "the file is empty",
        Some([0x03, 0x02, 0x23, 0x07, ..]) => "this is SPIR-V",
        Some(_) => "the file does not begin with `DXBC`",
    };
    let place =
        binaries.first().map_or_else(|| whole(origin), |it| Source::opaque(&it.path).whole());
    let message = format!("{found}; a compiled shader is needed, as `dxc -Fo` or `-Fh` writes one");
    Err(vec![Diagnostic::new(Code::Malformed, place, message)])
}

/// A container that is cut short may be one, and must not be passed over.
pub(super) fn holds_shader(input: &Input) -> bool {
    input.is_container()
        && Container::parse(&input.bytes).map_or(true, |it| rootsig_dxil::is_shader(&it))
}

/// The name of the array that an input was cut from, if it was.
fn array_name<'a>(origin: &Origin, input: &'a Input) -> Option<&'a str> {
    let (_, name) = input.path.to_str()?.rsplit_once('#')?;
    (origin.path() != Some(&input.path)).then_some(name)
}

pub(super) fn whole(origin: &Origin) -> Location {
    Source::opaque(origin.path().unwrap_or("<stdin>".as_ref())).whole()
}

/// Keeps only the function or hit group of this name.
fn select(
    mut files: Vec<ShaderFile>,
    origin: &Origin,
    name: &str,
) -> Result<Vec<ShaderFile>, Box<Report>> {
    let has_it = |file: &ShaderFile| file.module.export_names().any(|export| export == name);
    if files.iter().any(has_it) {
        files.retain(has_it);
        files.iter_mut().for_each(|file| file.module.select(name));
        return Ok(files);
    }
    let functions = || files.iter().flat_map(|file| file.module.export_names());
    let arrays = || files.iter().filter_map(|file| array_name(origin, &file.input));
    let names = || functions().chain(arrays().filter(|&array| origin.name() != Some(array)));
    // FXC records no name, so any may be the one that the shader was compiled with.
    if names().next().is_none() && files.iter().all(|file| file.module.library.is_none()) {
        return Ok(files);
    }
    let message = format!("no shader or array is named {}; {}", quote(name), advice(name, names()));
    Err(Diagnostic::new(Code::NoShader, whole(origin), message).into())
}

/// The name that was probably meant, or those that there are.
pub(super) fn advice<'a>(name: &str, names: impl Iterator<Item = &'a str>) -> String {
    let mut names: Vec<&str> = names.collect();
    names.sort_unstable();
    names.dedup();
    match nearest(name, names.iter().map(|&it| (it, it))) {
        Some(meant) => format!("did you mean {}?", quote(meant)),
        None if names.is_empty() => "no function's name is recorded".to_owned(),
        None => format!("the names are {}", listed(names.into_iter().map(quote))),
    }
}

/// The error for a shader that has no signature to be held against.
pub(super) fn no_signature(source: &Arc<Source>) -> Report {
    Diagnostic::new(Code::NoSignature, source.whole(), "no root signature is embedded; give one")
        .with_remedy(Setting::Signature, None)
}
