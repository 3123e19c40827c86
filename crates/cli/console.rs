//! Standard output and standard error.

use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};
use clap::ValueEnum;
use rootsig::diagnostic::{Code, Diagnostic, Remedy, Report, Setting, Source, sarif_log};
use rootsig::{Description, RootSignature};
use rootsig_input::{Diagnosed, Input, Loaded};

use crate::{Failure, Outcome};

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum MessageFormat {
    /// With excerpts of the source
    #[default]
    Human,
    /// file:line:column: error[code]: message
    Short,
    /// As Visual Studio's error list reads it
    Msvc,
    /// file:line:column: error: message, as Clang and DXC print it
    Clang,
    /// An object on each line
    Json,
    /// One SARIF 2.1.0 log
    Sarif,
}

/// Where diagnostics go.
pub struct Console {
    pub format: MessageFormat,
    is_format_chosen: bool,
    color: ColorChoice,
    /// Whether JSON and SARIF are the command's result, and so go to standard output.
    reports_are_results: bool,
    /// The reports of a SARIF log, which is written last.
    held: Vec<Report>,
    /// Every report as text, when they are to go to a file.
    pub captured: Option<String>,
    /// Whether results could not be written.
    failure: Option<Failure>,
}

impl Console {
    pub fn new(format: Option<MessageFormat>, color: clap::ColorChoice) -> Self {
        let color = match color {
            clap::ColorChoice::Auto => ColorChoice::Auto,
            clap::ColorChoice::Always => ColorChoice::Always,
            clap::ColorChoice::Never => ColorChoice::Never,
        };
        Self {
            format: format.unwrap_or_default(),
            is_format_chosen: format.is_some(),
            color,
            reports_are_results: false,
            held: Vec::new(),
            captured: None,
            failure: None,
        }
    }

    /// Sets the format, unless the user has chosen one.
    pub fn prefer(&mut self, format: MessageFormat) {
        if !self.is_format_chosen {
            self.format = format;
        }
    }

    pub fn treat_reports_as_results(&mut self) {
        self.reports_are_results = self.is_for_programs();
    }

    pub fn is_for_programs(&self) -> bool {
        matches!(self.format, MessageFormat::Json | MessageFormat::Sarif)
    }

    pub fn report(&mut self, report: &Report) {
        let report = report.clone().spell_remedy(flag);
        let text = match self.format {
            MessageFormat::Human => {
                let choice = AutoStream::new(io::stderr(), self.color).current_choice();
                // Left to itself, yansi gives no colours to a Windows program without a console.
                yansi::enable();
                report.to_human(choice != ColorChoice::Never && self.captured.is_none())
            }
            MessageFormat::Short => report.to_short(),
            MessageFormat::Msvc => report.to_msvc(),
            MessageFormat::Clang => report.to_clang(),
            MessageFormat::Json => report.to_json(),
            MessageFormat::Sarif => return self.held.push(report),
        };
        self.emit(text + "\n");
    }

    pub fn report_all<'a>(&mut self, reports: impl IntoIterator<Item = &'a Report>) {
        reports.into_iter().for_each(|report| self.report(report));
    }

    /// Reports an error that ends the command.
    pub fn fail(&mut self, report: &Report) -> Failure {
        self.report(report);
        Failure::Reported
    }

    /// Reports errors that end the command.
    pub fn fail_all(&mut self, reports: &[Report]) -> Failure {
        self.report_all(reports);
        Failure::Reported
    }

    /// Reports what was found on the way to a result, and fails if there is none.
    pub fn conclude<T>(&mut self, reports: &[Report], result: Option<T>) -> Outcome<T> {
        self.report_all(reports);
        result.ok_or(Failure::Reported)
    }

    /// Reports these, and fails if one is an error.
    pub fn pass(&mut self, reports: &[Report]) -> Outcome {
        self.conclude(reports, (!reports.iter().any(Report::is_error)).then_some(()))
    }

    /// The same for a command's outcome.
    pub fn take<T>(&mut self, outcome: Diagnosed<T>) -> Outcome<T> {
        self.conclude(&outcome.reports, outcome.value)
    }

    /// A signature to use.
    pub fn valid(&mut self, loaded: Loaded) -> Outcome<RootSignature> {
        self.conclude(&loaded.reports, loaded.signature)
    }

    /// A signature to embed in a compiled shader, which it must fit.
    pub fn fitting(&mut self, mut loaded: Loaded, shader: &Input) -> Outcome<RootSignature> {
        let signature = loaded.fitting(shader);
        self.conclude(&loaded.reports, signature)
    }

    /// A signature to show. What is wrong with a blob that can be read only warns.
    pub fn view(&mut self, mut loaded: Loaded) -> Outcome<Description> {
        let description = loaded.description();
        self.conclude(&loaded.reports, description)
    }

    /// Says something to a person, unless standard error is being read by a program.
    pub fn remark(&self, text: &str) {
        if self.reports_are_results || !self.is_for_programs() {
            say(&rootsig::text::printable(text));
        }
    }

    /// Writes a result to standard output.
    pub fn print(&mut self, result: impl AsRef<[u8]>) -> Outcome {
        let mut stdout = io::stdout().lock();
        stdout.write_all(result.as_ref()).and_then(|()| stdout.flush()).map_err(|error| {
            if error.kind() == io::ErrorKind::BrokenPipe {
                return Failure::ClosedPipe;
            }
            self.reports_are_results = false;
            self.fail(&Diagnostic::new(
                Code::Io,
                Source::opaque("<stdout>").whole(),
                format!("cannot write: {error}"),
            ))
        })
    }

    /// Writes what was held back, and gives the outcome of the whole run.
    pub fn finish(mut self, outcome: Outcome) -> Outcome {
        if self.format == MessageFormat::Sarif && !matches!(outcome, Err(Failure::Usage(_))) {
            self.emit(sarif_log(&self.held) + "\n");
        }
        outcome.and(self.failure.map_or(Ok(()), Err))
    }

    fn emit(&mut self, text: String) {
        if let Some(captured) = &mut self.captured {
            *captured += &text;
        } else if !self.reports_are_results {
            // With standard error gone there is nowhere left to complain.
            let _ = AutoStream::new(io::stderr().lock(), self.color).write_all(text.as_bytes());
        } else if self.failure.is_none() {
            self.failure = self.print(text).err();
        }
    }
}

/// A setting as the command line spells it.
fn flag(remedy: &Remedy) -> String {
    let flag = match remedy.setting {
        Setting::Entry => "-E".to_owned(),
        Setting::Include => "-I".to_owned(),
        Setting::Define => "-D".to_owned(),
        Setting::Target => "-T".to_owned(),
        other => format!("--{}", other.name()),
    };
    match &remedy.value {
        Some(value) if value.contains(' ') => format!("`{flag} \"{value}\"`"),
        Some(value) => format!("`{flag} {value}`"),
        None => format!("`{flag}`"),
    }
}

/// Writes a line to standard error, and unlike `eprintln!` does not panic if that is closed.
pub fn say(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
}
