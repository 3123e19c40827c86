//! Verifies files of shaders, each against the signatures that it would get.

use std::collections::HashSet;

use rootsig::diagnostic::{Code, Diagnostic, Report, Source};
use rootsig::text::quote;
use rootsig_shader::{Finding, Scope};

use super::file::{ShaderFile, advice, no_signature};
use super::held::{Held, judging};
use super::library::{Assembly, LocalSignature, Supplied};
use super::pipelines::Pipelines;
use crate::input::Input;
use crate::loaded::{Loaded, Valid};
use crate::origin::Origin;
use crate::project::Project;

/// What to verify.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Verification {
    /// Shaders and libraries, compiled or in HLSL; with the feature `trees`, also folders of
    /// compiled ones.
    pub shaders: Vec<Origin>,
    /// The global signature for them all, in place of those that they embed or declare.
    pub global: Option<Origin>,
    /// Local signatures for libraries' exports, in place of those that they declare.
    pub locals: Vec<LocalSignature>,
}

/// The outcome of a [`Verification`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Verified {
    /// How many shaders were read, counting each of a library's.
    pub shaders: usize,
    /// Errors, warnings and notes, at their lints' levels. With no error, every shader fits.
    pub reports: Vec<Report>,
}

impl Project {
    /// Holds each shader against the signatures that it would get.
    ///
    /// With no global signature given, shaders that could be one pipeline must embed the same one
    /// or none, and any others are each held against their own. Each library stands alone.
    pub fn verify(&self, verification: &Verification) -> Verified {
        let mut verified = Verified::default();
        if let Some(mut run) = Run::new(self, verification, &mut verified) {
            run.read_all();
            run.finish();
        }
        verified
    }
}

struct Run<'a> {
    project: &'a Project,
    verification: &'a Verification,
    verified: &'a mut Verified,
    global: Option<Held>,
    /// One for each of the verification's.
    locals: Vec<Valid>,
    embedded: Pipelines,
    /// The functions and hit groups of all the libraries so far; `None` until there is one.
    exports: Option<HashSet<String>>,
    /// Libraries' notes on the signatures that were given, which hold only if there is no other file.
    notes_on_supplied: Vec<Report>,
    files: usize,
    /// Whether every input could be read, and none was read only in part.
    is_whole: bool,
}

impl<'a> Run<'a> {
    /// `None` if a signature that was given has an error.
    fn new(
        project: &'a Project,
        verification: &'a Verification,
        verified: &'a mut Verified,
    ) -> Option<Self> {
        let mut valid = |mut loaded: Loaded| {
            verified.reports.append(&mut loaded.reports);
            loaded.into_valid().map(Valid::for_judging)
        };
        let global = verification
            .global
            .as_ref()
            .map(|origin| valid(project.load_named_or_nameless(origin)));
        let load_local = |local: &LocalSignature| match verification.global {
            Some(_) => project.load_entry(&local.origin, None),
            None => project.load(&local.origin),
        };
        let locals: Vec<Option<Valid>> =
            verification.locals.iter().map(load_local).map(valid).collect();
        Some(Self {
            project,
            verification,
            verified,
            global: match global {
                Some(valid) => Some(Held::new(valid?)),
                None => None,
            },
            locals: locals.into_iter().collect::<Option<_>>()?,
            embedded: Pipelines::new(),
            exports: None,
            notes_on_supplied: Vec::new(),
            files: 0,
            is_whole: true,
        })
    }

    #[cfg(feature = "trees")]
    fn read_all(&mut self) {
        let (members, reports) = self.project.shader_members(&self.verification.shaders);
        self.is_whole &= reports.is_empty();
        self.verified.reports.extend(reports);
        for member in members {
            let binaries = self.project.binaries(&member.origin);
            let has_none = |all: &Vec<Input>| !super::folders::has_shaders(&member.origin, all);
            if member.is_named() || !binaries.as_ref().is_ok_and(has_none) {
                self.read(&member.origin, binaries);
            }
        }
    }

    #[cfg(not(feature = "trees"))]
    fn read_all(&mut self) {
        for origin in &self.verification.shaders {
            self.read(origin, self.project.binaries(origin));
        }
    }

    /// Whether the request's entry has chosen a signature, and so is not to choose a shader.
    fn is_entry_for_signature(&self) -> bool {
        match self.verification.global.as_ref().zip(self.global.as_ref()) {
            Some((origin, global)) => {
                origin.name().is_none() && global.valid.entry.name().is_some()
            }
            None => !self.locals.is_empty(),
        }
    }

    /// Verifies one input, and keeps as little of it as it can.
    fn read(&mut self, origin: &Origin, binaries: Result<Vec<Input>, Vec<Report>>) {
        let entry = self.project.request.entry.as_deref();
        let entry = entry.filter(|_| !self.is_entry_for_signature());
        let files = self.project.shaders_among(binaries, origin, entry).unwrap_or_else(|reports| {
            self.verified.reports.extend(reports);
            self.is_whole = false;
            Vec::new()
        });
        for mut file in files {
            file.pass_over_unassigned();
            self.files += 1;
            self.is_whole &= !file.module.is_partial;
            self.verified.shaders += file.module.entry_points().count();
            let reports = &mut self.verified.reports;
            reports.append(&mut file.warnings);
            match (&file.module.library, &mut self.global) {
                (Some(_), _) => self.verify_library(&file),
                (None, Some(global)) => {
                    let name = file.name();
                    for (index, shader) in file.module.shaders.iter().enumerate() {
                        reports.extend(global.check(&name, shader, file.entry_point(index)));
                    }
                }
                (None, None) if file.in_source.is_some() => {
                    self.verified.shaders -= self.embedded.add_source(file, reports);
                }
                (None, None) => self.embedded.add(self.project, file, reports),
            }
        }
    }

    fn verify_library(&mut self, file: &ShaderFile) {
        self.exports.get_or_insert_default().extend(file.module.export_names().map(str::to_owned));
        self.global.iter_mut().for_each(Held::withhold_notes);
        let global = self.global.iter();
        let global =
            global.map(|it| Supplied { valid: &it.valid, scope: Scope::Global, exports: &[] });
        let locals = self.locals.iter().zip(&self.verification.locals);
        let locals =
            locals.map(|(valid, it)| Supplied { valid, scope: Scope::Local, exports: &it.exports });
        let supplied: Vec<Supplied> = global.chain(locals).collect();

        let reports = &mut self.verified.reports;
        let Some(assembly) = Assembly::new(self.project, file, &supplied, reports) else { return };
        let findings = assembly.state_object().verify(&file.name());
        if !assembly.has_signatures() && findings.iter().any(|it| it.diagnostic.is_error()) {
            return reports.push(no_signature(&file.source()));
        }
        let is_note_on_supplied = |finding: &Finding| {
            matches!(finding.diagnostic.code, Code::UnusedParameter | Code::WideVisibility)
                && assembly.is_about_supplied(finding)
        };
        let (notes, others): (Vec<_>, Vec<_>) = findings.into_iter().partition(is_note_on_supplied);
        reports.extend(assembly.reports(others));
        self.notes_on_supplied = assembly.reports(notes);
    }

    fn finish(self) {
        let strays = if self.is_whole { self.stray_locals() } else { Vec::new() };
        let nothing =
            (self.is_whole && self.verified.shaders == 0).then(|| self.nothing_verified());
        // Notes on what is unused would be wrong if a shader is missing.
        let gives_notes = self.is_whole && self.verified.shaders > 0 && strays.is_empty();
        let reports = &mut self.verified.reports;
        reports.extend(strays.into_iter().chain(nothing.flatten()));
        self.embedded.finish(gives_notes, reports);
        if gives_notes {
            reports.extend(self.global.iter().flat_map(Held::notes));
        }
        if gives_notes && self.files == 1 {
            reports.extend(self.notes_on_supplied);
        }
    }

    /// An error for each local signature that is given to what no library has.
    fn stray_locals(&self) -> Vec<Report> {
        let stray = |(valid, local): (&Valid, &LocalSignature)| {
            let message = match &self.exports {
                None => "a local signature is for a library's exports, and none of the shaders is a library".to_owned(),
                Some(known) => {
                    let name = local.exports.iter().find(|&name| !known.contains(name))?;
                    format!(
                        "this local signature is given to {}, which no library has as a function \
                         or a hit group; {}",
                        quote(name),
                        advice(name, known.iter().map(String::as_str))
                    )
                }
            };
            Some(Diagnostic::new(Code::WrongAssociation, valid.entry.location().clone(), message))
        };
        self.locals.iter().zip(&self.verification.locals).filter_map(stray).collect()
    }

    fn nothing_verified(&self) -> Option<Report> {
        let origin = self.verification.shaders.first()?;
        let path = origin.path().unwrap_or("<stdin>".as_ref());
        let is_folder = matches!(origin, Origin::File(path) if path.is_dir());
        let folder = if is_folder { path } else { origin.folder() };
        let message = "nothing was verified, since no compiled shader was found";
        let report = Diagnostic::new(Code::NothingChecked, Source::opaque(path).whole(), message);
        match self.project.configured(folder) {
            Ok(configured) => judging(&configured.settings.options).leveled(report),
            Err(_) => Some(report),
        }
    }
}
