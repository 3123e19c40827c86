//! The page's text, with what has been chosen beside it.

use rootsig_input::{Config, Input, Request};
use serde::Deserialize;

#[derive(Deserialize)]
struct Options {
    /// Empty where the text's comments decide.
    version: String,
    compat: String,
    signature: String,
    stem: String,
    view: View,
}

/// A way to show a signature.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum View {
    Picture,
    Dump,
    Json,
    Cpp,
    Bytes,
}

pub struct Sheet {
    pub input: Input,
    pub request: Request,
    /// The name that was last chosen, which the text may no longer have.
    pub signature: String,
    /// What a signature without a name is called.
    pub stem: String,
    pub view: View,
}

impl Sheet {
    pub fn new(text: &str, options: &str) -> Result<Self, String> {
        let Options { version, compat, signature, stem, view } =
            serde_json::from_str(options).map_err(say)?;
        let mut request = Request::default();
        request.config = Config::Given(Box::default());
        request.target = (!version.is_empty()).then(|| version.parse()).transpose().map_err(say)?;
        request.compat = Some(compat.parse().map_err(say)?);
        // Without a path, the text itself tells its form, and messages name no file.
        let mut input = Input::new("", text);
        input.may_be_empty = true;
        let stem = if stem.is_empty() { "signature".to_owned() } else { stem };
        Ok(Self { input, request, signature, stem, view })
    }
}

fn say(error: impl ToString) -> String {
    error.to_string()
}
