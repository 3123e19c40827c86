//! The shaders in an input, compiled or in HLSL.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use rootsig::container::Container;
use rootsig::diagnostic::{Code, Diagnostic, Location, Report, Source};
use rootsig::text::{listed, nearest, quote};
use rootsig_hlsl::{Bindings, EntryPoint, Kind, Limited, TranslationUnit};
use rootsig_shader::{Module, Scope};

use super::entry::Entry;
use super::{Analysis, Body};
use crate::diagnosed::Fallible;
use crate::formats::Input;

/// The shaders of one container; or of HLSL, a library's exports or the other entry points.
#[derive(Clone)]
#[non_exhaustive]
pub struct ShaderFile {
    /// The file or the array that they are in.
    pub source: Arc<Source>,
    /// What they bind.
    pub module: Module,
    /// If they are source, where each of the module's shaders is in that.
    pub entry_points: Vec<EntryPoint>,
    /// The array's name, if they are in one.
    pub(crate) array: Option<String>,
    /// Why some names, sizes or members of a compiled shader are missing.
    pub(crate) warnings: Vec<Report>,
    /// What kept source from being preprocessed whole.
    pub(crate) flaw: Option<String>,
    /// For each shader, the signature that it embeds or has as its attribute.
    pub(crate) own_signatures: Vec<Option<Arc<Entry>>>,
    /// The signatures that a library declares.
    pub(crate) subobjects: Vec<(Arc<Entry>, Scope)>,
}

impl ShaderFile {
    /// Reads a container, but for its signatures.
    pub(crate) fn compiled(bytes: &[u8], source: &Arc<Source>) -> Fallible<Self> {
        let bindings = Container::parse(bytes).and_then(|it| rootsig_dxil::Bindings::of(&it));
        let bindings = bindings.map_err(|error| error.locate(source))?;
        Ok(Self {
            source: Arc::clone(source),
            warnings: bindings.warnings().into_iter().map(|it| it.locate(source)).collect(),
            own_signatures: vec![None; bindings.module.shaders.len()],
            module: bindings.module,
            entry_points: Vec::new(),
            flaw: None,
            array: None,
            subobjects: Vec::new(),
        })
    }

    /// Whether it was read from HLSL.
    pub(crate) fn is_source(&self) -> bool {
        !self.source.text().is_empty()
    }

    /// What messages call it.
    pub(crate) fn name(&self) -> String {
        self.source.path().to_string_lossy().into_owned()
    }

    /// Where one of its shaders is.
    pub(crate) fn location_of(&self, shader: usize) -> Location {
        self.entry_points.get(shader).map_or_else(|| self.source.whole(), |it| it.location.clone())
    }

    /// Whether all that one of its shaders uses is known, and it has no fellows that are left out.
    pub(crate) fn is_read_whole(&self, shader: usize) -> bool {
        let entry_point = self.entry_points.get(shader);
        !self.module.is_partial
            && self.flaw.is_none()
            && entry_point.is_none_or(|it| it.is_sure && it.gaps.is_empty())
    }

    /// With only the function of this name, or the shaders of that hit group.
    fn select(&self, name: &str) -> Self {
        let mut selected = self.clone();
        let kept = selected.module.select(name);
        selected.entry_points =
            kept.iter().filter_map(|&it| self.entry_points.get(it)).cloned().collect();
        selected.own_signatures = kept.iter().map(|&it| self.own_signatures[it].clone()).collect();
        selected
    }
}

impl Analysis {
    /// Its shaders. It has none if it is a signature alone, or HLSL without an entry point.
    pub fn shaders(&self) -> Fallible<&[Arc<ShaderFile>]> {
        self.shaders.get_or_init(|| self.read_shaders()).as_deref().map_err(Vec::clone)
    }

    /// The function or hit group of this name, or else all shaders. To have none is an error.
    pub(crate) fn choose_shaders(&self, name: Option<&str>) -> Fallible<Vec<Arc<ShaderFile>>> {
        let all = self.shaders()?;
        let Some(name) = name else {
            return if all.is_empty() {
                Err(vec![self.no_shader(None, all)])
            } else {
                Ok(all.to_vec())
            };
        };
        let has_it = |file: &&Arc<ShaderFile>| file.module.export_names().any(|it| it == name);
        let mut chosen: Vec<_> =
            all.iter().filter(has_it).map(|it| Arc::new(it.select(name))).collect();
        if let Some(unit) = self.unit().filter(|_| chosen.is_empty()) {
            let function = unit.functions(&[name]).map_err(|limit| vec![*limit])?;
            chosen.extend((!function.entry_points.is_empty()).then(|| self.in_source(function)));
        }
        // FXC records no name, so any may be the one that the shader was compiled with.
        if self.shader_names(all).next().is_none()
            && all.iter().all(|it| it.module.library.is_none())
        {
            chosen.extend_from_slice(all);
        }
        if chosen.is_empty() { Err(vec![self.no_shader(Some(name), all)]) } else { Ok(chosen) }
    }

    /// The report of an entry point that is not even counted, for want of a profile.
    pub(crate) fn hidden_shader(&self) -> Option<Report> {
        let place = self.unit()?.hiding_entry_point()?;
        let may_have_signature = !self.signatures().is_empty() || self.settings.gives_signatures();
        let code = if may_have_signature { Code::NotVerified } else { Code::UncheckedShader };
        let message = "an entry point that depends on the profile is left out; \
                       give its profile, or a variant for each";
        let report = Diagnostic::new(code, place, message).with_caption("this hides it");
        self.settings.options.leveled_in_place(report)
    }

    /// Its containers: itself, or those among its arrays.
    pub(crate) fn containers(&self) -> Fallible<Vec<(&Self, &Input)>> {
        let parts: Vec<&Self> = match &self.body {
            Body::Arrays(arrays) => arrays.iter().map(|it| &**it).collect(),
            _ => vec![self],
        };
        let mut containers = Vec::new();
        for part in parts {
            match &part.body {
                Body::Stored(input, _) if input.is_container() => containers.push((part, input)),
                Body::Stored(_, Some(_)) if part.is_empty => part.require_sound()?,
                _ => {}
            }
        }
        Ok(containers)
    }

    /// The error for an input that has no container.
    pub(crate) fn no_container(&self) -> Report {
        let found = match &self.body {
            _ if self.is_empty => "the file is empty",
            Body::Arrays(_) => "the file has no array of a container's bytes",
            _ => "the file does not begin with `DXBC`",
        };
        let message =
            format!("{found}; a compiled shader is needed, as `dxc -Fo` or `-Fh` writes one");
        Diagnostic::new(Code::Malformed, self.source.whole(), message)
    }

    fn read_shaders(&self) -> Fallible<Vec<Arc<ShaderFile>>> {
        if let Some(unit) = self.unit() {
            let all = self.entry_points(unit).map_err(|limit| vec![*limit])?;
            return Ok(all.into_iter().map(|bindings| self.in_source(bindings)).collect());
        }
        // A container that is cut short may be a shader, and must not be skipped.
        let is_shader = |input: &Input| {
            Container::parse(&input.bytes).map_or(true, |it| rootsig_dxil::is_shader(&it))
        };
        let shaders = self.containers()?.into_iter().filter(|(_, input)| is_shader(input));
        shaders.map(|(part, input)| part.in_container(input)).collect()
    }

    /// Those that look like entry points, as far as the settings do not say otherwise.
    fn entry_points(&self, unit: &TranslationUnit) -> Limited<Vec<Bindings>> {
        let mut all = unit.entry_points()?;
        let rules = &self.settings.entry_rules;
        if rules.names.is_empty() {
            return Ok(all);
        }
        let plain = all.pop_if(|it| it.module.library.is_none()).unwrap_or_default();
        let found = plain.module.shaders.iter().zip(&plain.entry_points);
        let kept = found.filter(|(_, it)| !rules.is_complete || it.has_signature);
        let kept = kept.filter_map(|(shader, _)| shader.name.as_deref());
        let mut seen: HashSet<&str> = all.iter().flat_map(|it| it.module.export_names()).collect();
        let names = kept.chain(rules.names.iter().map(String::as_str));
        let names: Vec<&str> = names.filter(|name| seen.insert(name)).collect();
        let named = unit.functions(&names)?;
        all.extend((!named.entry_points.is_empty()).then_some(named));
        Ok(all)
    }

    fn in_container(&self, input: &Input) -> Fallible<Arc<ShaderFile>> {
        let mut file = ShaderFile::compiled(&input.bytes, &self.source)?;
        file.array = self.array_name().map(str::to_owned);
        match &file.module.library {
            None => file.own_signatures.fill(self.declared.first().cloned()),
            Some(library) => {
                // They come after any signature that is embedded.
                let skipped = self.declared.len().saturating_sub(library.signatures.len());
                let scopes = library.signatures.iter().map(|it| it.scope);
                file.subobjects = self.declared[skipped..].iter().cloned().zip(scopes).collect();
            }
        }
        Ok(Arc::new(file))
    }

    fn in_source(&self, Bindings { module, entry_points, .. }: Bindings) -> Arc<ShaderFile> {
        let mut attributes: HashMap<Option<&str>, Vec<&Arc<Entry>>> = HashMap::new();
        for attribute in self.declared.iter().rev().filter(|it| it.is_attribute()) {
            attributes.entry(attribute.name()).or_default().push(attribute);
        }
        // Functions of one name take its attributes in turn.
        let own_signatures =
            module.shaders.iter().zip(&entry_points).map(|(shader, entry_point)| {
                let named = attributes.get_mut(&shader.name.as_deref());
                named.filter(|_| entry_point.has_signature)?.pop().cloned()
            });
        let subobject =
            |entry: &Arc<Entry>| match entry.in_hlsl().filter(|it| it.is_declared())?.kind() {
                Kind::Global => Some((Arc::clone(entry), Scope::Global)),
                Kind::Local => Some((Arc::clone(entry), Scope::Local)),
                _ => None,
            };
        Arc::new(ShaderFile {
            source: Arc::clone(&self.source),
            own_signatures: own_signatures.collect(),
            subobjects: self.declared.iter().filter_map(subobject).collect(),
            module,
            entry_points,
            array: None,
            warnings: Vec::new(),
            flaw: self.flaw(),
        })
    }

    fn flaw(&self) -> Option<String> {
        let missing = self.unit()?.missing_headers.first();
        let missing = missing.map(|it| format!("the header {} is missing", quote(&it.name)));
        missing.or_else(|| Some(self.reports.iter().find(|it| it.is_error())?.message.clone()))
    }

    fn shader_names<'a>(&self, files: &'a [Arc<ShaderFile>]) -> impl Iterator<Item = &'a str> {
        let has_arrays = matches!(self.body, Body::Arrays(_));
        let arrays =
            files.iter().filter_map(move |file| file.array.as_deref().filter(|_| has_arrays));
        files.iter().flat_map(|file| file.module.export_names()).chain(arrays)
    }

    fn no_shader(&self, name: Option<&str>, all: &[Arc<ShaderFile>]) -> Report {
        let advised = |name| format!("{}; {}", quote(name), advice(name, self.shader_names(all)));
        let message = match (self.unit(), name) {
            (None, Some(name)) if !all.is_empty() => {
                format!("no shader or array is named {}", advised(name))
            }
            (None, _) => {
                let containers = self.containers().unwrap_or_default();
                let read = |(part, input): &(&Self, &Input)| part.in_container(input).err()?.pop();
                return containers.first().and_then(read).unwrap_or_else(|| self.no_container());
            }
            (Some(_), Some(name)) if all.is_empty() => {
                format!("no function is named {}", quote(name))
            }
            (Some(_), Some(name)) => format!("no function is named {}", advised(name)),
            (Some(_), None) => {
                "no function has an entry point's attributes or semantics, or is called \
                `main`; put `#` and the name of one after the path"
                    .to_owned()
            }
        };
        Diagnostic::new(Code::NoShader, self.source.whole(), message)
    }
}

/// The name that was probably meant, or those that there are.
pub(crate) fn advice<'a>(name: &str, names: impl Iterator<Item = &'a str>) -> String {
    let mut names: Vec<&str> = names.collect();
    names.sort_unstable();
    names.dedup();
    match nearest(name, names.iter().map(|&it| (it, it))) {
        Some(meant) => format!("did you mean {}?", quote(meant)),
        None if names.is_empty() => "no function's name is recorded".to_owned(),
        None => format!("the names are {}", listed(names.into_iter().map(quote))),
    }
}
