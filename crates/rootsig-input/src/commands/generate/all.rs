//! Every signature of many inputs, in one file.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rootsig::diagnostic::{Code, Diagnostic, Location};
use rootsig_hlsl::{Kind, Signature};
use rootsig_shader::code::Header;

use super::Generation;
use super::naming::Naming;
use crate::analysis::Entry;
use crate::commands::variants::in_variants;
use crate::diagnosed::{Diagnosed, Fallible, Log};
use crate::project::{Origin, Progress, Project, Selection};

/// One input's signatures, in one variant.
struct Contents {
    /// Each with what follows the input's name in its prefix.
    signatures: Vec<(Option<String>, Arc<Entry>)>,
    naming: Option<Naming>,
}

impl Project {
    /// Generates one file for every signature in files and folders, and gives the number of files
    /// that it skipped, as [`Self::build_each`] does.
    ///
    /// Names begin with the generation's prefix if it has one, then the file's name, and then the
    /// signature's if the file has several.
    pub fn generate_all(
        &self,
        origins: &[Origin],
        generation: &Generation,
        progress: Progress,
    ) -> (Diagnosed<String>, usize) {
        let read = |origin: &Origin| -> Vec<(Option<String>, Diagnosed<Contents>)> {
            let opened = match self.open(origin) {
                Ok(opened) => opened,
                Err(errors) => return vec![(None, Diagnosed::of(|_| Err(errors)))],
            };
            let of_variant = |it: Selection| {
                (
                    it.analysis.variant().map(str::to_owned),
                    Diagnosed::of(|log| self.contents(it, generation, log)),
                )
            };
            opened.selections().map(of_variant).collect()
        };
        let batch = self.build_each(origins, progress, read);
        let place = origins.first().unwrap_or(&Origin::Stdin).whole();
        let variants =
            batch.results.iter().flat_map(|(_, all)| all).map(|(name, _)| name.as_deref());
        let write = |variant: Option<&str>, log: &mut Log| {
            let mut header = Header::new(generation.language);
            for (member, all) in &batch.results {
                let (_, contents) =
                    all.iter().find(|(name, _)| name.as_deref() == variant).unwrap_or(&all[0]);
                log.reports.extend_from_slice(&contents.reports);
                log.sources.extend_from_slice(&contents.sources);
                let Some(Contents { signatures, naming }) = &contents.value else { continue };
                let stem = member.origin.stem().to_string_lossy().into_owned();
                for (name, entry) in signatures {
                    let words = [generation.prefix.as_deref(), Some(&stem), name.as_deref()];
                    let words: Vec<&str> =
                        words.into_iter().flatten().filter(|it| !it.is_empty()).collect();
                    Naming::add(naming.as_ref(), &mut header, &words.join("_"), entry, log);
                }
            }
            log.require_no_error()?;
            let message = "no file in the folder has a root signature to compile";
            let nothing = || vec![Diagnostic::new(Code::NoSignature, place.clone(), message)];
            if header.is_empty() { Err(nothing()) } else { Ok(header.finish()) }
        };
        let generated = Diagnosed::of(|log| {
            log.reports.extend_from_slice(&batch.reports);
            let text = in_variants(variants, &place, log, String::eq, write);
            // One of these may get a signature.
            log.sources.extend_from_slice(&batch.skipped);
            text
        });
        (generated, batch.skipped.len())
    }

    fn contents(
        &self,
        selection: Selection,
        generation: &Generation,
        log: &mut Log,
    ) -> Fallible<Contents> {
        let analysis = selection.analysis;
        selection.note_sources(log);
        log.reports.extend_from_slice(&analysis.reports);
        log.require_no_error()?;
        let all = analysis.all_signatures()?;
        let chosen: Vec<(usize, Arc<Entry>)> = match selection.name {
            None if !all.is_empty() => distinct(&all, analysis.source.path())
                .into_iter()
                .map(|it| (it, Arc::clone(&all[it])))
                .collect(),
            _ => vec![(0, selection.entry()?)],
        };
        log.reports.extend(chosen.iter().flat_map(|(_, entry)| entry.reports()).cloned());
        let has_several = chosen.len() > 1;
        let named = |(index, entry): (usize, Arc<Entry>)| {
            let name = || entry.name().map_or_else(|| (index + 1).to_string(), str::to_owned);
            (has_several.then(name), entry)
        };
        let naming =
            (generation.has_names && !chosen.is_empty()).then(|| self.naming(selection, &[], log));
        Ok(Contents {
            signatures: chosen.into_iter().map(named).collect(),
            naming: naming.transpose()?,
        })
    }
}

/// The indices of an input's signatures. Functions with one signature give it once, under the
/// name of its macro if it has one. Other macros count if they are the file's own, and no mere
/// pieces of its signatures.
fn distinct(entries: &[Arc<Entry>], input: &Path) -> Vec<usize> {
    let in_hlsl = |index: usize| entries[index].in_hlsl();
    let (macros, declared): (Vec<usize>, Vec<usize>) =
        (0..entries.len()).partition(|&index| entries[index].is_macro());
    let macro_at: HashMap<_, usize> =
        macros.iter().map(|&index| (key(entries[index].location()), index)).collect();
    let parts = |signature: &Signature| -> Vec<usize> {
        signature.parts().filter_map(|part| macro_at.get(&key(&part)).copied()).collect()
    };

    let mut chosen = Vec::new();
    let mut written = HashSet::new();
    for &index in &declared {
        let Some(attribute) = in_hlsl(index).filter(|it| it.kind() == Kind::Attribute) else {
            chosen.push(index);
            continue;
        };
        let is_whole =
            |&part: &usize| in_hlsl(part).is_some_and(|it| it.text() == attribute.text());
        let named = parts(attribute).into_iter().find(is_whole);
        chosen.extend(named.or(written.insert(entries[index].identity()).then_some(index)));
    }

    let pieces: HashSet<usize> =
        entries.iter().filter_map(|it| it.in_hlsl()).flat_map(parts).collect();
    let is_own = |index: &usize| entries[*index].location().source().path() == input;
    let takes_headers = declared.is_empty() && !macros.iter().any(is_own);
    // In a file of macros alone, one signature often extends another.
    let stands_alone = |&index: &usize| {
        !pieces.contains(&index) || declared.is_empty() && is_complete(&entries[index])
    };
    chosen
        .extend(macros.into_iter().filter(|it| (takes_headers || is_own(it)) && stands_alone(it)));
    chosen.sort_unstable();
    chosen.dedup();
    chosen
}

/// Whether a macro that others use is a signature too, and does not wait for more after a comma.
fn is_complete(entry: &Entry) -> bool {
    let is_open = entry.in_hlsl().is_some_and(|it| it.text().trim_end().ends_with(','));
    !is_open && entry.signature().is_some()
}

fn key(location: &Location) -> (PathBuf, Option<usize>) {
    (location.source().path().to_owned(), location.span().map(|span| span.start()))
}
