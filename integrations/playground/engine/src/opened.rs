//! A file, as the page opens it.

use rootsig::Compat;
use rootsig_ide::Imported;
use serde::Serialize;

use crate::checked::Message;

#[derive(Serialize)]
pub struct Opened {
    text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    version: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    compat: Option<&'static str>,
    note: Option<&'static str>,
    messages: Vec<Message>,
}

impl From<Imported> for Opened {
    fn from(Imported { text, version, compat, note, reports, .. }: Imported) -> Self {
        Self {
            text,
            version: version.map(|it| it.to_string()),
            compat: compat.map(|it| if it == Compat::Dxc { "dxc" } else { "llvm" }),
            note,
            messages: reports.iter().map(Message::from).collect(),
        }
    }
}
