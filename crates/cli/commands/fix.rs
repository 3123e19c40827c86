//! `rootsig check --fix`

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rootsig::diagnostic::{Edit, Location, Report, Source};
use rootsig_input::Input;

use crate::console::Console;
use crate::{Outcome, output};

/// The edits for one file, by where they start.
struct Changes {
    source: Arc<Source>,
    edits: BTreeMap<usize, Edit>,
}

/// Applies each report's fix unless it touches an earlier one, and returns how many were applied.
pub fn apply(console: &mut Console, reports: &[Report]) -> Outcome<usize> {
    let mut files: BTreeMap<PathBuf, Changes> = BTreeMap::new();
    let mut applied = 0;
    for fix in reports.iter().filter_map(|report| report.fixes.first()) {
        // A macro from the command line is in no file.
        let placed = |edit: &Edit<Location>| {
            Some((fs::canonicalize(edit.place.source().path()).ok()?, edit.place.span()?))
        };
        let Some(places) = fix.edits.iter().map(placed).collect::<Option<Vec<_>>>() else {
            continue;
        };
        let collides = places.iter().any(|(path, span)| {
            let before =
                files.get(path).and_then(|changes| changes.edits.range(..=span.end()).next_back());
            before.is_some_and(|(_, edit)| edit.place.end() >= span.start())
        });
        if collides {
            continue;
        }
        for ((path, span), edit) in places.into_iter().zip(&fix.edits) {
            let changes = files.entry(path).or_insert_with(|| Changes {
                source: Arc::clone(edit.place.source()),
                edits: BTreeMap::new(),
            });
            changes.edits.insert(span.start(), Edit::new(span, &edit.text));
        }
        applied += 1;
    }

    let mut rewritten: Vec<(&Path, Vec<u8>)> = Vec::new();
    for Changes { source, edits } in files.values() {
        let input = Input::read(source.path()).map_err(|report| console.fail(&report))?;
        // A file that has been saved since it was checked gets its turn in the next round.
        if input.decode().is_ok_and(|(_, current)| current.text() == source.text()) {
            rewritten
                .push((source.path(), input.edited(&edits.values().cloned().collect::<Vec<_>>())));
        }
    }
    output::write_all(
        console,
        &rewritten.iter().map(|(path, bytes)| (*path, &bytes[..])).collect::<Vec<_>>(),
    )?;
    Ok(applied)
}
