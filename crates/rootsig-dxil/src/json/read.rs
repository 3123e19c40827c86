use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use rootsig::container::{Container, Digest, Part};
use rootsig::diagnostic::Code;
use rootsig::json::parse;
use rootsig::{Error, Options};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::FORMAT_VERSION;
use crate::error::error;
use crate::io::IoSignature;
use crate::psv::Psv;

#[derive(Deserialize)]
#[serde(expecting = "an object with `parts`")]
struct Versioned {
    format_version: Option<u64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with `parts`")]
struct ContainerObject<'a> {
    #[serde(rename = "format_version")]
    _format_version: Option<IgnoredAny>,
    /// Only for people to read.
    #[serde(rename = "digest")]
    _digest: Option<IgnoredAny>,
    #[serde(borrow)]
    parts: Vec<&'a RawValue>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a part")]
struct PartObject<'a> {
    name: String,
    bytes: Option<String>,
    psv: Option<Psv>,
    signature: Option<IoSignature>,
    #[serde(borrow)]
    root_signature: Option<&'a RawValue>,
}

/// Builds a container from the JSON that [`inspect`](super::inspect) gives. Spans in an error are of `text`.
pub fn assemble(text: &str, digest: Digest) -> Result<Vec<u8>, Error> {
    // A later version may have keys that this one would stumble on first.
    if let Some(version) =
        parse::<Versioned>(text)?.format_version.filter(|&version| version != FORMAT_VERSION)
    {
        return Err(error(
            Code::Malformed,
            format!("the format version is {version}, and this rootsig reads {FORMAT_VERSION}"),
        ));
    }
    let document: ContainerObject = parse(text)?;
    let parts =
        document.parts.iter().map(|raw| within(text, raw, part)).collect::<Result<Vec<_>, _>>()?;
    Ok(Container::new(parts.iter().map(|(name, data)| Part::new(*name, data)).collect())
        .to_bytes(digest))
}

fn part(text: &str) -> Result<([u8; 4], Vec<u8>), Error> {
    let malformed = |message: &str| error(Code::Malformed, message);
    let part: PartObject = parse(text)?;
    let name = part
        .name
        .chars()
        .map(|c| u8::try_from(c).ok())
        .collect::<Option<Vec<u8>>>()
        .and_then(|name| name.try_into().ok());
    let name =
        name.ok_or_else(|| malformed("a part's `name` must be four characters, such as `PSV0`"))?;
    let data = match (part.bytes, part.psv, part.signature, part.root_signature) {
        (Some(bytes), None, None, None) => BASE64
            .decode(bytes)
            .map_err(|flaw| malformed(&format!("`bytes` is not Base64: {flaw}")))?,
        (None, Some(psv), None, None) if name == Psv::NAME => psv.write()?,
        (None, None, Some(signature), None) if IoSignature::NAMES.contains(&name) => {
            signature.write()?
        }
        (None, None, None, Some(raw)) if name == Part::RTS0 => {
            within(text, raw, |text| rootsig::read::json(text, &Options::default()))?.rts0()
        }
        _ => {
            return Err(malformed(
                "a part must have just one of `bytes`, `psv` (for PSV0), \
                 `signature` (for ISG1, OSG1 and PSG1) and `root_signature` (for RTS0)",
            ));
        }
    };
    Ok((name, data))
}

/// Reads a value that is inside `text`, and moves its errors to their places in `text`.
fn within<T>(
    text: &str,
    raw: &RawValue,
    read: impl FnOnce(&str) -> Result<T, Error>,
) -> Result<T, Error> {
    let start = raw.get().as_ptr().addr() - text.as_ptr().addr();
    read(raw.get()).map_err(|error| error.shifted(start))
}
