//! One result from inputs that are built in several variants.

use std::collections::HashSet;

use rootsig::diagnostic::{Code, Diagnostic, Location, Report, Setting};
use rootsig::text::quote;

use crate::diagnosed::{Diagnosed, Fallible, Log};
use crate::project::{Opened, Origin, distinct_variants};

/// Does `work` in each variant of the inputs, and gives the result if all give the `same`. Any
/// other would be a guess.
pub(super) fn in_every_variant<T>(
    inputs: &[&Opened],
    log: &mut Log,
    same: impl Fn(&T, &T) -> bool,
    work: impl FnMut(Option<&str>, &mut Log) -> Fallible<T>,
) -> Fallible<T> {
    let variants = inputs.iter().flat_map(|opened| opened.variants());
    let place =
        inputs.first().map_or_else(|| Origin::Stdin.whole(), |it| it.analyses[0].source.whole());
    in_variants(variants, &place, log, same, work)
}

/// The same for the variants of these names. `place` is where a difference is reported.
pub(super) fn in_variants<'a, T>(
    names: impl Iterator<Item = Option<&'a str>>,
    place: &Location,
    log: &mut Log,
    same: impl Fn(&T, &T) -> bool,
    mut work: impl FnMut(Option<&str>, &mut Log) -> Fallible<T>,
) -> Fallible<T> {
    let variants = distinct_variants(names);
    let (first, others) = (variants[0], &variants[1..]);
    let result = work(first, log)?;
    let mut said: HashSet<String> = HashSet::new();
    said.extend(log.reports.iter().filter(|_| !others.is_empty()).map(Report::to_short));
    for &variant in others {
        let [first, name] = [first, variant].map(|name| quote(name.unwrap_or_default()));
        let mut other = Diagnosed::of(|log| work(variant, log));
        other.reports.retain(|report| said.insert(report.to_short()));
        for report in &mut other.reports {
            report.message = format!("in variant {name}: {}", report.message);
        }
        if !same(&result, &log.take(other)?) {
            let message =
                format!("the variants {first} and {name} give different results; choose one");
            let report = Diagnostic::new(Code::AmbiguousSignature, place.clone(), message);
            return Err(vec![report.with_remedy(Setting::Variant, None)]);
        }
    }
    Ok(result)
}
