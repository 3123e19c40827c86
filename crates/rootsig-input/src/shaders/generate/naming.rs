//! Reads the shaders and declarations that generated code takes its names from.

use std::collections::{BTreeSet, HashMap, HashSet};

use rootsig::diagnostic::{Code, Diagnostic, Report, Setting, Severity};
use rootsig::{Options, RootSignature};
use rootsig_hlsl::{Kind, Trace, Wanted};
use rootsig_shader::code::{Declaration, Declarations, Resources};
use rootsig_shader::{Finding, Shader, Verifier};

use super::{Generated, Generation, Item};
use crate::entry::Entry;
use crate::origin::Origin;
use crate::project::Project;
use crate::shaders::file::{ShaderFile, holds_shader, whole};
use crate::shaders::library::Assembly;
use crate::shaders::source;
use crate::shaders::users::EntryPoints;

/// What the names of one input's signatures come from.
#[derive(Default)]
pub(super) struct Naming {
    files: Vec<ShaderFile>,
    declarations: Declarations,
    /// The indices of the input's own shaders, by their names.
    indices: HashMap<String, Vec<usize>>,
    entry_points: EntryPoints,
    /// If the input is a library, the exports that get each of its subobjects.
    exports: HashMap<String, HashSet<String>>,
    /// Whether the files were given for this, and are not the input itself.
    is_given: bool,
}

/// A shader that gets a signature, by its file and its index there.
pub(super) type User<'a> = (&'a ShaderFile, usize);

impl Project {
    /// `None` if no names are wanted. `trace` is the input's, if that is HLSL.
    pub(super) fn naming(
        &self,
        origin: &Origin,
        trace: Option<&Trace>,
        generation: &Generation,
        options: &Options,
        generated: &mut Generated,
    ) -> Option<Naming> {
        if !generation.has_names {
            return None;
        }
        let mut naming = Naming { is_given: !generation.shaders.is_empty(), ..Naming::default() };
        let outcome = match trace {
            _ if naming.is_given => generation
                .shaders
                .iter()
                .try_for_each(|shader| self.read_given(shader, &mut naming, generated)),
            Some(trace) => self.read_own_source(origin, trace, &mut naming),
            None => self.read_own_shader(origin, &mut naming),
        };
        // Notes on source are about what `verify` passes over.
        let compiled = naming.files.iter().filter(|file| file.in_source.is_none());
        generated.reports.extend(compiled.flat_map(|file| file.warnings.iter().cloned()));
        match outcome {
            Err(errors) => generated.reports.extend(errors),
            Ok(()) if naming.files.is_empty() && naming.declarations.is_empty() => {
                let message = "the input declares no resource, so only registers give names; \
                               take more from a shader";
                let note = Diagnostic::new(Code::Unnamed, whole(origin), message);
                generated.reports.extend(options.leveled(note.with_remedy(Setting::Shader, None)));
            }
            Ok(()) => {}
        }
        Some(naming)
    }

    fn read_given(
        &self,
        origin: &Origin,
        naming: &mut Naming,
        generated: &mut Generated,
    ) -> Result<(), Vec<Report>> {
        let files = match self.shaders_named(origin, None) {
            Err(errors) if origin.name().is_none() && lacks_entry_point(&errors) => Vec::new(),
            files => files?,
        };
        generated.sources.extend(origin.path().map(Into::into));
        if files.iter().all(|file| file.in_source.is_some()) {
            let job = self.job(origin)?;
            let document = job.input.open(Wanted::Main, &job.configured.settings, &self.finder);
            generated.sources.extend(job.sources(origin, &document.headers));
            if let Some(trace) = &document.trace {
                naming.declarations.extend(self.declarations(origin, trace)?);
            }
        }
        naming.files.extend(files);
        Ok(())
    }

    fn read_own_source(
        &self,
        origin: &Origin,
        trace: &Trace,
        naming: &mut Naming,
    ) -> Result<(), Vec<Report>> {
        naming.declarations.extend(self.declarations(origin, trace)?);
        match self.source_shaders(origin, None) {
            Some(Ok(file)) => self.add_own(file, naming),
            Some(Err(errors)) if errors.iter().any(|it| it.code == Code::Limit) => {
                return Err(errors);
            }
            // Loading the signature has reported any mistake that bears on it.
            _ => {}
        }
        Ok(())
    }

    fn read_own_shader(&self, origin: &Origin, naming: &mut Naming) -> Result<(), Vec<Report>> {
        if let Some(container) = self.container(origin).ok().filter(holds_shader) {
            self.add_own(ShaderFile::read(container)?, naming);
        }
        Ok(())
    }

    fn add_own(&self, file: ShaderFile, naming: &mut Naming) {
        if file.module.library.is_some()
            && let Some(assembly) = Assembly::new(self, &file, &[], &mut Vec::new())
        {
            naming.exports = assembly.users();
        }
        for (index, shader) in file.module.shaders.iter().enumerate() {
            if let Some(name) = &shader.name {
                naming.indices.entry(name.clone()).or_default().push(index);
            }
        }
        naming.entry_points = EntryPoints::new(&file).unwrap_or_default();
        naming.files.push(file);
    }

    fn declarations(
        &self,
        origin: &Origin,
        trace: &Trace,
    ) -> Result<Vec<Declaration>, Vec<Report>> {
        let settings = self.settings(origin)?;
        self.finder.declarations(trace, &settings.preprocessor).map_err(|limit| vec![*limit])
    }
}

impl Naming {
    /// Every shader that was given, or else those in the input that get this signature.
    pub fn users(&self, entry: &Entry) -> Vec<User<'_>> {
        let mut users = Vec::new();
        for file in &self.files {
            let indices = match self.user_names(file, entry) {
                Some(names) => {
                    names.iter().filter_map(|it| self.indices.get(it)).flatten().copied().collect()
                }
                None => BTreeSet::from_iter(0..file.module.shaders.len()),
            };
            users.extend(indices.into_iter().map(|index| (file, index)));
        }
        users
    }

    /// `None` if all of the file's shaders get the signature.
    fn user_names(&self, file: &ShaderFile, entry: &Entry) -> Option<HashSet<String>> {
        match entry.in_hlsl() {
            _ if self.is_given => None,
            None if file.module.library.is_none() => None,
            Some(own) if matches!(own.kind(), Kind::Attribute | Kind::Macro) => {
                Some(self.entry_points.getting(own))
            }
            _ => {
                Some(entry.name().and_then(|it| self.exports.get(it)).cloned().unwrap_or_default())
            }
        }
    }

    pub fn resources<'a>(&'a self, users: &[User<'a>]) -> Resources<'a> {
        let shaders = users.iter().map(|&(file, index)| &file.module.shaders[index]);
        Resources::new(shaders.collect(), &self.declarations)
    }

    /// The signature again, if only the shaders tell which kind of record it is for.
    pub fn for_record(&self, item: &Item) -> Option<RootSignature> {
        if !self.is_given || item.options.record.is_some() {
            return None;
        }
        let mut options = item.options.clone();
        options.record = Some(self.files.iter().find_map(|file| file.module.record_kind())?);
        item.entry.compile(&options).0
    }

    /// The resources that get no index, and the structs that are larger than their root constants.
    pub fn misfits(&self, item: &Item, users: &[User]) -> Vec<Report> {
        let mut verifier = Verifier::new(item.signature);
        let mut reports = Vec::new();
        for &(file, index) in users {
            let shader = &file.module.shaders[index];
            let locate = |it: Diagnostic| Some(item.entry.locate(item.options.leveled(it)?));
            for mut finding in verifier.check(&file.name(), shader) {
                match finding.diagnostic.code {
                    Code::TooFewConstants => {}
                    // A library's resources are shared out between two signatures.
                    Code::Unbound
                        if file.module.library.is_none() && has_register(shader, &finding) =>
                    {
                        finding.diagnostic.code = Code::Unnamed;
                    }
                    _ => continue,
                }
                reports.extend(source::report(finding, file.entry_point(index), locate));
            }
        }
        self.weighed(reports)
    }

    /// An input's own shaders may lack names or have dead code, but one that was given for its
    /// names should give them.
    pub fn weighed(&self, mut reports: Vec<Report>) -> Vec<Report> {
        for report in reports.iter_mut().filter(|it| self.is_given && it.code == Code::Unnamed) {
            report.severity = report.severity.max(Severity::Warning);
        }
        reports
    }
}

/// As a header does, whose declarations still give names.
fn lacks_entry_point(errors: &[Report]) -> bool {
    errors.iter().all(|it| it.code == Code::NoShader)
}

fn has_register(shader: &Shader, finding: &Finding) -> bool {
    finding.resource.is_some_and(|index| shader.resources[index].register.is_some())
}
