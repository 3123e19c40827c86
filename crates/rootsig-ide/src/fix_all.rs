//! All of one file's safe fixes at once.

use rootsig::diagnostic::{Edit, Report, Source};
use rootsig::format::apply;
use rootsig_input::fix_repeatedly;

/// The edits that make every safe fix that lies in one file, and those that these uncover.
///
/// `reports` are those of the file's `text`, and `check` gives them for another text. `is_here`
/// says whether a source is the file.
///
/// ```
/// use rootsig::diagnostic::Source;
///
/// let check = |text: &str| match rootsig::compile(text, &Default::default()) {
///     Ok(_) => Vec::new(),
///     Err(error) => error.locate(&Source::new("a.rootsig", text)),
/// };
/// let text = "CBV(b0) SRV(t0, spcae = 1)";
/// let edits = rootsig_ide::fix_all(text, &check(text), check, |_| true);
/// assert_eq!(rootsig::format::apply(text, &edits), "CBV(b0), SRV(t0, space = 1)");
/// ```
pub fn fix_all(
    text: &str,
    reports: &[Report],
    check: impl Fn(&str) -> Vec<Report>,
    is_here: impl Fn(&Source) -> bool,
) -> Vec<Edit> {
    let mut edits = Vec::new();
    let mut fixed = text.to_owned();
    fix_repeatedly(
        reports.to_vec(),
        |source| is_here(source).then_some(()),
        |plan| {
            let round = plan[&()].to_vec();
            fixed = apply(&fixed, &round);
            edits = if edits.is_empty() { round } else { vec![difference(text, &fixed)] };
            check(&fixed)
        },
    );
    edits
}

/// One edit that turns `old` into `new`, and leaves the lines that they begin and end with.
fn difference(old: &str, new: &str) -> Edit {
    let lines = |text| str::split_inclusive(text, '\n');
    let length = |(line, other): (&str, &str)| (line == other).then_some(line.len());
    let start: usize = lines(old).zip(lines(new)).map_while(length).sum();
    let ends = lines(&old[start..]).rev().zip(lines(&new[start..]).rev());
    let kept: usize = ends.map_while(length).sum();
    Edit::new((start..old.len() - kept).into(), &new[start..new.len() - kept])
}
