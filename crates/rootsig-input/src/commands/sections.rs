//! Checks that what `[[shaders]]` and `[[pipelines]]` name is there.

use std::cell::LazyCell;
use std::collections::{BTreeSet, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

use rootsig::diagnostic::{Code, Diagnostic, Location, Report};
use rootsig::text::{nearest, quote};

use crate::analysis::{Analysis, advice};
use crate::associate::Resolver;
use crate::config::{Assignment, Pattern, Settings, ShaderSection};
use crate::project::{Member, Origin, Project};

impl Project {
    /// [Checks](Self::check_sections) each file of settings that these inputs have.
    pub(super) fn check_sections_of(&self, members: &[Member]) -> Vec<Report> {
        let mut seen = HashSet::new();
        let all = members.iter().filter_map(|member| self.builds(member.origin.folder()).ok());
        let distinct = all.filter(|builds| seen.insert(Arc::as_ptr(builds)));
        distinct.flat_map(|builds| self.check_sections(&builds.shared)).collect()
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
