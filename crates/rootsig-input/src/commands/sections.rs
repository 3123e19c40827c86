//! Checks that what `[[shaders]]` and `[[pipelines]]` name is there.

use std::cell::LazyCell;
use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rootsig::diagnostic::{Code, Diagnostic, Location, Report};
use rootsig::text::{nearest, quote};
use rootsig_fs::FileId;

use crate::analysis::{Analysis, advice};
use crate::associate::Resolver;
use crate::config::{Assignment, Pattern, Settings, ShaderSection};
use crate::project::{Builds, Member, Origin, Project};

impl Project {
    /// [Checks](Self::check_sections) each file of settings that these inputs have.
    pub(super) fn check_sections_of(&self, members: &[Member]) -> Vec<Report> {
        let mut seen = HashSet::new();
        let all = members.iter().filter_map(|member| self.builds(member.origin.folder()).ok());
        let distinct = all.filter(|builds| seen.insert(Arc::as_ptr(builds)));
        let inputs = LazyCell::new(|| members.iter().map(|it| self.id_of(&it.origin)).collect());
        let check = |builds: Arc<Builds>| {
            [self.check_sections(&builds.shared), self.skipped(&builds.shared, &inputs)].concat()
        };
        distinct.flat_map(check).collect()
    }

    /// A warning for each stage and pattern whose files would be passed over in silence.
    fn skipped(
        &self,
        settings: &Settings,
        inputs: &LazyCell<HashSet<FileId>, impl FnOnce() -> HashSet<FileId>>,
    ) -> Vec<Report> {
        let is_read = |folder: &Path, path: &Path| {
            inputs.contains(&self.files().id(path)) || self.is_found_in(folder, path)
        };
        let stages = settings.sections.pipelines.iter().flat_map(|section| &section.shaders);
        let stages = stages.filter(|it| {
            let folder = it.location.source().path().parent().unwrap_or(Path::new(""));
            self.files().exists(&it.path) && !is_read(folder, &it.path)
        });
        let sections = settings.sections.shaders.iter();
        let sections = sections.filter(|it| !matches!(it.signature, Some(Assignment::Exempt)));
        let patterns = sections.flat_map(|section| &section.files).filter(|it| {
            self.matching(it).next().is_some()
                && !self.matching(it).any(|path| is_read(&it.folder, &path))
        });
        let message = "these shaders are not verified, since they are ignored, outside the folder or \
                       of an unknown extension; name them on the command line, or see `extensions`";
        let warn = |place: &Location| {
            let report = Diagnostic::new(Code::NotVerified, place.clone(), message);
            settings.options.leveled(report.with_caption("skipped"))
        };
        stages
            .map(|it| &it.location)
            .chain(patterns.map(|it| &it.location))
            .filter_map(warn)
            .collect()
    }

    /// The mistakes in the sections of some settings, whichever of their files are being checked.
    pub(super) fn check_sections(&self, settings: &Arc<Settings>) -> Vec<Report> {
        let nobody = Analysis::of_nothing(settings);
        let mut resolver = Resolver::new(self, &nobody);
        let mut reports = Vec::new();
        for section in &settings.sections.shaders {
            let unmatched = section.files.iter().filter(|it| self.matching(it).next().is_none());
            reports.extend(unmatched.filter_map(|it| settings.options.leveled(self.unmatched(it))));
            reports.extend(
                section.entries.iter().filter_map(|entry| self.unknown_entry(section, entry)),
            );
            if let Some(Assignment::Signature(reference)) = &section.signature {
                resolver.signature(reference);
            }
        }
        settings.sections.pipelines.iter().for_each(|section| _ = resolver.pipeline(section));
        [reports, resolver.errors].concat()
    }

    fn unmatched(&self, pattern: &Pattern) -> Report {
        let files = self.files_in(&pattern.folder);
        let within =
            files.iter().filter_map(|path| path.strip_prefix(&pattern.folder).ok().or(Some(path)));
        let names: BTreeSet<String> =
            within.flatten().map(|it| it.to_string_lossy().into_owned()).collect();
        let is_known = |word: &str| names.iter().any(|name| name.eq_ignore_ascii_case(word));
        let mut strange = pattern
            .glob
            .split('/')
            .filter(|it| !it.contains(['*', '?', '[', '{']) && !is_known(it));
        let anywhere =
            LazyCell::new(|| Pattern { glob: format!("**/{}", pattern.glob), ..pattern.clone() });
        let hint =
            match strange.next().and_then(|word| nearest(word, names.iter().map(|it| (&**it, it))))
            {
                Some(meant) => format!("did you mean {}?", quote(meant)),
                None if self.matching(&anywhere).next().is_some() => {
                    "to look in every folder, begin it with `**/`".to_owned()
                }
                None => format!("it is relative to `{}`", Settings::FILE_NAME),
            };
        Diagnostic::new(
            Code::UnmatchedPattern,
            pattern.location.clone(),
            format!("no file matches {}; {hint}", quote(&pattern.glob)),
        )
    }

    /// The error for an entry point that none of a section's files has.
    fn unknown_entry(
        &self,
        section: &ShaderSection,
        (name, location): &(String, Location),
    ) -> Option<Report> {
        let mut known = BTreeSet::new();
        let mut paths = section.files.iter().flat_map(|pattern| self.matching(pattern)).peekable();
        paths.peek()?;
        for opened in
            paths.filter_map(|path: PathBuf| self.open_keeping(&Origin::File(path), false).ok())
        {
            for analysis in &opened.analyses {
                if analysis.choose_shaders(Some(name)).is_ok() {
                    return None;
                }
                let found =
                    analysis.unit().and_then(|unit| unit.entry_points().ok()).unwrap_or_default();
                known.extend(
                    found.into_iter().flat_map(|it| it.module.shaders).filter_map(|it| it.name),
                );
            }
        }
        let advice = if known.is_empty() {
            String::new()
        } else {
            format!("; {}", advice(name, known.iter().map(String::as_str)))
        };
        let message = format!("none of these files has a function named {}{advice}", quote(name));
        Some(Diagnostic::new(Code::Config, location.clone(), message))
    }
}
