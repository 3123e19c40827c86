//! The shaders and declarations that generated code takes its names from.

use std::sync::Arc;

use rootsig::Purpose;
use rootsig::diagnostic::{Code, Diagnostic, Report, Setting, Severity};
use rootsig_shader::code::{Declarations, Header, HostTypes, Resources, needs_profile};

use crate::analysis::Entry;
use crate::associate::{Associations, ShaderRef};
use crate::commands::shaders::binding_errors;
use crate::diagnosed::{Fallible, Log};
use crate::project::{Project, Selection};

/// What the names of one input's signatures come from.
#[derive(Default)]
pub(super) struct Naming {
    declarations: Declarations,
    types: HostTypes,
    /// The input's own shaders, of which each signature takes those that get it.
    own: Vec<Associations>,
    /// The shaders that were given for their names, if any input was.
    given: Option<Vec<ShaderRef>>,
}

impl Project {
    pub(super) fn naming(
        &self,
        own: Selection,
        given: &[Selection],
        log: &mut Log,
    ) -> Fallible<Naming> {
        let mut naming = Naming { types: own.analysis.settings.types.clone(), ..Naming::default() };
        for selection in given {
            selection.note_sources(log);
            let files = match selection.shaders() {
                // A header has no entry point, but its declarations still give names.
                Err(errors)
                    if selection.name.is_none()
                        && errors.iter().all(|it| it.code == Code::NoShader) =>
                {
                    Vec::new()
                }
                files => files?,
            };
            log.reports.extend(files.iter().flat_map(|file| &file.warnings).cloned());
            naming.given.get_or_insert_default().extend(files.iter().flat_map(ShaderRef::all_in));
            naming.declare(*selection)?;
        }
        if given.is_empty() {
            naming.declare(own)?;
            naming.own = self.associations_around(own.analysis, own.analysis.signatures(), log)?;
        }
        if naming.own.is_empty()
            && naming.given.as_ref().is_none_or(Vec::is_empty)
            && naming.declarations.is_empty()
        {
            let message = "the input declares no resource, so only registers give names; \
                           take more from a shader";
            let note = Diagnostic::new(Code::Unnamed, own.analysis.source.whole(), message);
            log.reports.extend(
                own.analysis.settings.options.leveled(note.with_remedy(Setting::Shader, None)),
            );
        }
        Ok(naming)
    }
}

impl Naming {
    fn declare(&mut self, selection: Selection) -> Fallible<()> {
        if let Some(unit) = selection.analysis.unit() {
            self.declarations.extend(unit.declarations().map_err(|limit| vec![*limit])?);
        }
        Ok(())
    }

    /// Adds a signature to a file, with its names if there is a naming.
    pub fn add(
        naming: Option<&Self>,
        header: &mut Header,
        prefix: &str,
        entry: &Arc<Entry>,
        log: &mut Log,
    ) {
        let Some(signature) = entry.signature() else { return };
        // As in a check, a binding error is a lint: the code is right for all that is bound.
        let mut options = entry.options().clone();
        options.purpose = Purpose::Check;
        let leveled = |report: Report| options.leveled_in_place(report);
        let Some(naming) = naming else {
            let remarks = header.add(prefix, signature, entry.location(), None);
            return log.reports.extend(remarks.into_iter().filter_map(leveled));
        };
        let of_own = || naming.own.iter().flat_map(|it| it.users_of(entry)).collect();
        let users: Vec<ShaderRef> = naming.given.clone().unwrap_or_else(of_own);
        // Only shaders that are given can tell more of its record than its own input has.
        let record = naming.given.as_deref().and_then(ShaderRef::record_kind);
        let for_record =
            record.filter(|_| entry.options().record.is_none()).map(|it| signature.with_record(it));
        let signature = for_record.as_ref().unwrap_or(signature);
        let resources =
            Resources::new(users.iter().map(ShaderRef::shader).collect(), &naming.declarations)
                .with_types(&naming.types);
        let mut remarks = header.add(prefix, signature, entry.location(), Some(&resources));
        if remarks.iter().all(|it| it.code != Code::NeedsProfile) {
            let test = users
                .iter()
                .find_map(|it| it.file.entry_points.get(it.index)?.needs_profile.as_ref());
            remarks.extend(test.map(needs_profile));
        }

        let errors = binding_errors(entry, &users, &[Code::Unbound, Code::TooFewConstants]);
        for mut report in errors.into_iter().chain(remarks).filter_map(leveled) {
            // An input's own shaders may lack names or have dead code, but one that was given for
            // its names should give them.
            if naming.given.is_some() && report.code == Code::Unnamed {
                report.severity = report.severity.max(Severity::Warning);
            }
            // Code is never written from a guess.
            if report.code == Code::NeedsProfile {
                report.severity = Severity::Error;
            }
            log.reports.push(report);
        }
    }
}
