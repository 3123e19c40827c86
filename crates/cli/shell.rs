//! What a Unix shell would have done to the arguments, and cmd.exe and PowerShell leave undone.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::Command;
use glob::MatchOptions;

/// `/?` asks for help, as it does of Windows' own commands.
pub fn spell_help(arguments: &mut [OsString]) {
    for argument in arguments.iter_mut().filter(|argument| *argument == "/?") {
        *argument = "--help".into();
    }
}

/// Replaces each input that has `*` or `?` by the paths that it matches, in order. An option's
/// value stays as it is. So does an input that matches nothing, for the command to report.
pub fn expand_wildcards(command_line: &Command, arguments: Vec<OsString>) -> Vec<OsString> {
    if !arguments.iter().any(has_wildcard) {
        return arguments;
    }
    let inputs = inputs_among(command_line, &arguments);
    let mut expanded = Vec::new();
    for argument in arguments {
        if has_wildcard(&argument) && inputs.contains(&argument) {
            expanded.extend(matches_of(&argument).unwrap_or(vec![argument]));
        } else {
            expanded.push(argument);
        }
    }
    expanded
}

fn has_wildcard(argument: &OsString) -> bool {
    // The `?` of `\\?\` is none.
    rootsig::text::uri::portable(Path::new(argument)).contains(['*', '?'])
}

/// The arguments that are paths, and belong to no option.
fn inputs_among(command_line: &Command, arguments: &[OsString]) -> Vec<OsString> {
    let lenient = command_line.clone().ignore_errors(true);
    let Ok(matches) = lenient.try_get_matches_from(arguments) else { return Vec::new() };
    let Some((name, matches)) = matches.subcommand() else { return Vec::new() };
    let positionals =
        command_line.find_subcommand(name).into_iter().flat_map(Command::get_positionals);
    let paths =
        positionals.filter_map(|it| matches.try_get_many::<PathBuf>(it.get_id().as_str()).ok()?);
    paths.flatten().map(OsString::from).collect()
}

fn matches_of(pattern: &OsString) -> Option<Vec<OsString>> {
    // On Windows, brackets are just letters of a name.
    let pattern = rootsig::text::uri::portable(Path::new(pattern)).replace('[', "[[]");
    let options = MatchOptions {
        case_sensitive: false,
        require_literal_separator: true,
        require_literal_leading_dot: true,
    };
    let paths = glob::glob_with(&pattern.replace('/', "\\"), options).ok()?;
    // A folder that cannot be listed is passed on, for the command to report.
    let paths = paths.map(|found| found.unwrap_or_else(|error| error.path().to_owned()));
    let arguments: Vec<OsString> = paths.map(as_argument).collect();
    (!arguments.is_empty()).then_some(arguments)
}

/// Keeps a name that begins with `-` from being taken for an option.
fn as_argument(path: PathBuf) -> OsString {
    let looks_like_option = path.as_os_str().as_encoded_bytes().starts_with(b"-");
    if looks_like_option { Path::new(".").join(path).into() } else { path.into() }
}
