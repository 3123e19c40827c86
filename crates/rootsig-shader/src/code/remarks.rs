//! Says what was renamed, assumed or left out.

use rootsig::diagnostic::{Code, Diagnostic, Location, Report, Setting};
use rootsig::text::quote;

use super::identifiers::Language;
use super::places::Places;
use super::resources::{Declaration, Declarations, Resources};
use super::structs::{Renamed, Structs};
use crate::buffer::Buffer;

/// What a remark is about. Without a declaration, the remark is at the signature.
#[derive(Clone, Copy)]
pub(super) struct Owner<'a> {
    pub name: &'a str,
    pub declaration: Option<&'a Declaration>,
}

pub(super) struct Remarks<'a> {
    language: Language,
    signature: &'a Location,
    declarations: &'a Declarations,
    pub reports: Vec<Report>,
}

impl<'a> Remarks<'a> {
    pub fn new(language: Language, signature: &'a Location, resources: &Resources<'a>) -> Self {
        Self { language, signature, declarations: resources.declarations, reports: Vec::new() }
    }

    /// The resource of this name.
    pub fn owner<'n>(&self, name: &'n str) -> Owner<'n>
    where
        'a: 'n,
    {
        Owner { name, declaration: self.declarations.named(name) }
    }

    pub fn needs_profile(&mut self, places: &Places) {
        let declarations = places.named.iter().filter_map(|it| self.declarations.named(it.name));
        let tests = declarations.chain(places.from_heap).filter_map(|it| it.needs_profile.as_ref());
        self.reports.extend(tests.take(1).map(needs_profile));
    }

    pub fn unnamed(&mut self, places: &Places) {
        if places.has_nameless {
            let message = "some resources get no names, since those were stripped from the shader";
            self.reports.push(Diagnostic::new(Code::Unnamed, self.signature.clone(), message));
        }
        for name in places.unassigned.iter().filter_map(|it| it.name.as_deref()) {
            let message = format!("{} gets no index, since it has no `register`", quote(name));
            let mut report = self.report(Code::Unnamed, self.owner(name), message);
            if self.declarations.named(name).is_some() {
                report.message += "; give it one, or take names from the compiled shader";
                report = report.with_remedy(Setting::Shader, None);
            }
            self.reports.push(report);
        }
    }

    pub fn renamed(&mut self, owner: Owner, subject: &str, identifier: &str, reason: &str) {
        let message =
            format!("{subject} is {} in {}, since {reason}", quote(identifier), self.language);
        let title = format!("{subject} becomes {}", quote(identifier));
        self.reports.push(self.report(Code::Renamed, owner, message).with_title(title));
    }

    /// Takes the members that have been renamed since the last call.
    pub fn renamed_members(&mut self, owner: Owner, structs: &mut Structs) {
        for Renamed { name, identifier, objection } in structs.renamed.drain(..) {
            let subject = format!("the member {} in {}", quote(&name), quote(owner.name));
            self.renamed(owner, &subject, &identifier, objection.reason());
        }
    }

    pub fn no_struct(&mut self, owner: Owner, reason: &str) {
        let message = format!("{} gets no struct, since {reason}", quote(owner.name));
        self.reports.push(self.report(Code::NoStruct, owner, message));
    }

    pub fn no_stride(&mut self, owner: Owner) {
        let message = format!("{} gets no stride, since shaders disagree on it", quote(owner.name));
        self.reports.push(self.report(Code::NoStruct, owner, message));
    }

    pub fn assumed_layout(&mut self, owner: Owner, buffer: &Buffer) {
        if buffer.assumes_column_major {
            let message = format!(
                "the matrices in {} are taken to be column-major, which decides its offsets; \
                 if the shader is compiled with `-Zpr`, put that in `compiler-args`",
                quote(owner.name)
            );
            self.reports.push(self.report(Code::AssumedLayout, owner, message));
        }
        if owner.declaration.is_some_and(|it| it.may_narrow) {
            let message = format!(
                "the `half` and `min16` members of {} are taken to have 32 bits; \
                 if the shader is compiled with `-enable-16bit-types`, put that in `compiler-args`",
                quote(owner.name)
            );
            self.reports.push(self.report(Code::AssumedLayout, owner, message));
        }
    }

    fn report(&self, code: Code, owner: Owner, message: String) -> Report {
        let location = owner.declaration.map_or(self.signature, |it| &it.location);
        Diagnostic::new(code, location.clone(), message)
    }
}

/// The report for text that tests a profile which was not given, and that code would rest on.
pub fn needs_profile(test: &Location) -> Report {
    let message =
        "the generated names and structs depend on this test of the shader profile; name one";
    Diagnostic::new(Code::NeedsProfile, test.clone(), message).with_remedy(Setting::Profile, None)
}
