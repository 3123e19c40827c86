//! A file of any form, as text to edit.

use rootsig::Version;
use rootsig::diagnostic::Report;
use rootsig_fs::Files;
use rootsig_input::{Input, Origin, Project, Request};
use rootsig_shader::Placement;

/// Text to edit.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Imported {
    /// Source as it is, one signature as bare text, or several as macros.
    pub text: String,
    /// The version at which the text gives the file's bytes, if the file records one.
    pub version: Option<Version>,
    /// What the user should know of how the text was made.
    pub note: Option<&'static str>,
}

/// Turns a file into source. A compiled shader that embeds no signature gives one that fits.
pub fn import(input: Input, mut request: Request) -> Result<Imported, Vec<Report>> {
    request.target = None;
    let project = Project::with_files(request, Files::in_memory());
    let opened = project.open(&Origin::Loaded(input))?;
    let analysis = opened.in_variant(None);
    if analysis.form.is_source() {
        return Ok(Imported { text: analysis.source.text().to_owned(), ..Imported::default() });
    }
    let entries = analysis.signatures();
    if entries.is_empty() {
        let origin = Origin::Opened(opened.clone());
        let inferred =
            project.infer(std::slice::from_ref(&origin), Placement::default()).decompile(None);
        let text = inferred.value.filter(|_| analysis.reports.is_empty());
        let note = Some("it embeds no root signature, so this is one that fits its resources");
        return Ok(Imported {
            text: text.ok_or_else(|| project.load(&origin).reports)?,
            version: None,
            note,
        });
    }
    let mut texts = Vec::new();
    let mut versions: Vec<Version> = Vec::new();
    for entry in entries {
        let name = entry.name().filter(|_| entries.len() > 1);
        let mut loaded = project.load(&Origin::Opened(opened.named(name)));
        let text = loaded.decompile(name);
        versions.extend(loaded.description().map(|it| it.version()));
        texts.push(text.ok_or(loaded.reports)?);
    }
    let (oldest, version) = (versions.iter().min().copied(), versions.iter().max().copied());
    let note = (oldest != version).then_some("its versions differ, and the newest is chosen");
    Ok(Imported { text: texts.join("\n"), version, note })
}
