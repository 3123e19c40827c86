//! The chosen signature, in the chosen view.

use rootsig::RootSignature;
use rootsig::diagnostic::Report;
use rootsig_ide::{Choice, Preview, Snapshot};
use rootsig_input::{Generation, Language};
use serde::Serialize;

use crate::advice::summary;
use crate::sheet::{Sheet, View};

#[derive(Serialize)]
pub struct Output {
    /// The signatures to choose from; none if there is no choice.
    names: Vec<String>,
    name: Option<String>,
    #[serde(flatten)]
    outcome: Outcome,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Outcome {
    Built { blob: Vec<u8>, content: Content },
    Failed { failure: String },
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Content {
    Svg(String),
    Text(String),
    Fields(Vec<Field>),
}

#[derive(Serialize)]
struct Field {
    start: usize,
    end: usize,
    owner: String,
    name: &'static str,
    value: String,
}

impl Sheet {
    /// With what was reported in making the view.
    pub fn output(&self, snapshot: &Snapshot) -> (Output, Vec<Report>) {
        let names: Vec<String> = match snapshot.choice(None) {
            Choice::Among(names) => names.into_iter().map(str::to_owned).collect(),
            _ => Vec::new(),
        };
        let chosen = names.iter().find(|&name| *name == self.signature);
        let name = chosen.or(names.first()).cloned();
        let (outcome, reports) = match Preview::new(&self.input, &self.request, name.as_deref()) {
            Ok(preview) => self.show(preview, name.as_deref().unwrap_or(&self.stem)),
            Err(errors) => (Outcome::Failed { failure: summary(errors) }, Vec::new()),
        };
        (Output { names, name, outcome }, reports)
    }

    fn show(&self, preview: Preview, prefix: &str) -> (Outcome, Vec<Report>) {
        let Preview { project, origin, signature, mut loaded, .. } = preview;
        let (content, reports) = match self.view {
            View::Picture => {
                let svg = project.explain(&origin, &[], |it| it.to_svg());
                (svg.value.map(Content::Svg), svg.reports)
            }
            View::Cpp => {
                let mut generation = Generation::new(Language::Cpp);
                generation.prefix = Some(prefix.to_owned());
                let code = project.generate(&origin, &generation);
                (code.value.map(Content::Text), code.reports)
            }
            View::Dump => (loaded.dump().map(Content::Text), loaded.reports),
            View::Json => (Some(Content::Text(signature.json() + "\n")), loaded.reports),
            View::Bytes => (Some(Content::Fields(fields(&signature))), loaded.reports),
        };
        let outcome = match content {
            Some(content) => Outcome::Built { blob: signature.container(), content },
            None => Outcome::Failed { failure: summary(reports.clone()) },
        };
        (outcome, reports)
    }
}

fn fields(signature: &RootSignature) -> Vec<Field> {
    let fields = signature.labelled_fields().into_iter().map(|field| Field {
        start: field.bytes.start,
        end: field.bytes.end,
        owner: field.owner,
        name: field.name,
        value: field.value,
    });
    fields.collect()
}
