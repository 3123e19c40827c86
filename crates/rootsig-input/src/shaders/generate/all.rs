//! Every signature of many inputs, in one file.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

use rootsig::RootSignature;
use rootsig::diagnostic::{Code, Diagnostic, Location, Report};
use rootsig_hlsl::{Kind, Signature, Wanted};
use rootsig_shader::code::Header;

use super::naming::Naming;
use super::{Generated, Generation, Item};
use crate::document::Document;
use crate::entry::Entry;
use crate::origin::Origin;
use crate::project::{Job, Project};
use crate::settings::Settings;
use crate::shaders::file::whole;

/// One input's signatures.
#[derive(Default)]
struct Contents {
    /// Each with what follows the input's name in its prefix.
    signatures: Vec<(Option<String>, Entry, RootSignature)>,
    naming: Option<Naming>,
    /// Whether it has attributes or subobjects, and no error.
    is_shader: bool,
    settings: Arc<Settings>,
    /// Its reports and sources.
    generated: Generated,
}

impl Project {
    /// Generates one file for every signature in files and folders, and gives the number of files
    /// that it passed over, as [`Self::load_all`] does.
    ///
    /// Names begin with the generation's prefix if it has one, then the file's name, and then the
    /// signature's if the file has several.
    pub fn generate_all(
        &self,
        origins: &[Origin],
        generation: &Generation,
        progress: &(dyn Fn(usize, usize) + Sync),
    ) -> (Generated, usize) {
        let failure = |reports| Contents {
            generated: Generated { reports, ..Generated::default() },
            ..Contents::default()
        };
        let batch =
            self.build_each(origins, Wanted::All, progress, |member, opened| match opened {
                Ok((job, document)) => {
                    let contents = self.contents(&member.origin, job, document, generation);
                    let is_shader = contents.is_shader;
                    (contents, is_shader)
                }
                Err(reports) => (failure(reports), false),
            });

        let mut all = Generated { text: None, reports: batch.reports, sources: Vec::new() };
        let mut header = Header::new(generation.language);
        for (member, contents) in batch.results {
            all.reports.extend(contents.generated.reports);
            all.sources.extend(contents.generated.sources);
            let stem = member.origin.stem().to_string_lossy().into_owned();
            for (name, entry, signature) in &contents.signatures {
                let words = [generation.prefix.as_deref(), Some(&stem), name.as_deref()];
                let words: Vec<&str> =
                    words.into_iter().flatten().filter(|it| !it.is_empty()).collect();
                let options = &contents.settings.options;
                let item = Item { prefix: words.join("_"), signature, entry, options };
                all.reports.extend(item.add_to(&mut header, contents.naming.as_ref()));
            }
        }
        // One of these may get a signature.
        all.sources.extend(batch.skipped_paths);
        if header.is_empty() && !all.reports.iter().any(Report::is_error) {
            let place = whole(origins.first().unwrap_or(&Origin::Stdin));
            let message = "no file in the folder has a root signature to compile";
            all.reports.push(Diagnostic::new(Code::NoSignature, place, message));
        }
        (all.with_text(header.finish()), batch.skipped)
    }

    fn contents(
        &self,
        origin: &Origin,
        job: &Job,
        mut document: Document,
        generation: &Generation,
    ) -> Contents {
        let settings = Arc::clone(&job.configured.settings);
        let mut generated = Generated {
            text: None,
            reports: std::mem::take(&mut document.reports),
            sources: job.sources(origin, &document.headers),
        };
        let is_sound = !generated.reports.iter().any(Report::is_error);
        let chosen = match job.name {
            _ if !is_sound => Vec::new(),
            None if !document.entries.is_empty() => distinct(&document, &settings),
            name => document
                .choose(name)
                .map_err(|it| generated.reports.push(*it))
                .into_iter()
                .collect(),
        };

        let has_several = chosen.len() > 1;
        let chosen: HashSet<usize> = chosen.into_iter().collect();
        let is_shader = document.entries.iter().any(|entry| !entry.is_macro());
        let mut signatures = Vec::new();
        for (index, entry) in document.entries.into_iter().enumerate() {
            if chosen.contains(&index) {
                let (signature, reports) = entry.compile(&settings.options);
                generated.reports.extend(reports);
                let name = entry.name().map_or_else(|| (index + 1).to_string(), str::to_owned);
                signatures.extend(signature.map(|it| (has_several.then_some(name), entry, it)));
            }
        }
        let is_shader = is_shader && !generated.reports.iter().any(Report::is_error);
        let trace = document.trace.as_ref();
        let naming = (!signatures.is_empty())
            .then(|| self.naming(origin, trace, generation, &settings.options, &mut generated));
        Contents { signatures, naming: naming.flatten(), is_shader, settings, generated }
    }
}

/// The indices of a document's signatures. Functions with one signature give it once, under the
/// name of its macro if it has one. Other macros count if they are the file's own, and no mere
/// pieces of its signatures.
fn distinct(document: &Document, settings: &Settings) -> Vec<usize> {
    let in_hlsl = |index: usize| document.entries[index].in_hlsl();
    let (macros, declared): (Vec<usize>, Vec<usize>) =
        (0..document.entries.len()).partition(|&index| document.entries[index].is_macro());
    let macro_at: HashMap<_, usize> =
        macros.iter().map(|&index| (key(document.entries[index].location()), index)).collect();
    let parts = |signature: &Signature| -> Vec<usize> {
        signature.parts().filter_map(|part| macro_at.get(&key(&part)).copied()).collect()
    };

    let mut chosen = Vec::new();
    let mut texts = HashSet::new();
    for &index in &declared {
        let Some(attribute) = in_hlsl(index).filter(|it| it.kind() == Kind::Attribute) else {
            chosen.push(index);
            continue;
        };
        let is_whole =
            |&part: &usize| in_hlsl(part).is_some_and(|it| it.text() == attribute.text());
        let named = parts(attribute).into_iter().find(is_whole);
        chosen.extend(named.or(texts.insert(attribute.text()).then_some(index)));
    }

    let pieces: HashSet<usize> =
        document.entries.iter().filter_map(Entry::in_hlsl).flat_map(parts).collect();
    let is_own = |index: &usize| {
        document.entries[*index].location().source().path() == document.source.path()
    };
    let takes_headers = declared.is_empty() && !macros.iter().any(is_own);
    // In a file of macros alone, one signature often extends another.
    let stands_alone = |&index: &usize| {
        !pieces.contains(&index)
            || declared.is_empty() && is_complete(&document.entries[index], settings)
    };
    chosen
        .extend(macros.into_iter().filter(|it| (takes_headers || is_own(it)) && stands_alone(it)));
    chosen.sort_unstable();
    chosen.dedup();
    chosen
}

/// Whether a macro that others use is a signature too, and does not wait for more after a comma.
fn is_complete(entry: &Entry, settings: &Settings) -> bool {
    let is_open = entry.in_hlsl().is_some_and(|it| it.text().trim_end().ends_with(','));
    !is_open && entry.compile(&settings.options).0.is_some()
}

fn key(location: &Location) -> (PathBuf, Option<usize>) {
    (location.source().path().to_owned(), location.span().map(|span| span.start()))
}
