//! The page's text, with what has been chosen beside it.

use rootsig_input::{Config, Input, Request};
use serde::Deserialize;

#[derive(Deserialize)]
struct Options {
    version: String,
    compat: String,
    signature: String,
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
    pub view: View,
}

impl Sheet {
    pub fn new(text: &str, options: &str) -> Result<Self, String> {
        let Options { version, compat, signature, view } =
            serde_json::from_str(options).map_err(say)?;
        let mut request = Request::default();
        request.config = Config::Given(Box::default());
        request.target = Some(version.parse().map_err(say)?);
        request.compat = Some(compat.parse().map_err(say)?);
        // Without an extension, the text itself tells its form.
        let mut input = Input::new("playground", text);
        input.may_be_empty = true;
        Ok(Self { input, request, signature, view })
    }
}

fn say(error: impl ToString) -> String {
    error.to_string()
}
