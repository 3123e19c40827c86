//! A container as JSON, and back. `docs/shaders.md` describes the document.

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use rootsig::container::{Container, Digest, Part};
use rootsig::diagnostic::{Code, Diagnostic, Span};
use rootsig::{Error, Options};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use crate::io::IoSignature;
use crate::psv::Psv;

/// The version of the document itself. Raise it only with a reader for every earlier one.
const FORMAT_VERSION: u64 = 1;

/// The container's parts as JSON, without a line end.
///
/// A part is decoded if writing it again gives the same bytes, and is otherwise carried in Base64.
/// It fails if a part that it should be able to decode is cut short or inconsistent.
pub fn inspect(container: &Container<'_>) -> Result<String, Error> {
    let psv = Psv::of(container)?;
    let part = |&part: &Part| {
        let decoded = match part.name {
            Psv::NAME if Some(part) == container.part(Psv::NAME) => {
                psv.as_ref().map(|psv| ("psv", psv.write().ok(), json!(psv)))
            }
            name if IoSignature::NAMES.contains(&name) => {
                let mut signature = IoSignature::read(part)?;
                // Only PSV0 shows which compiler wrote the container.
                if !signature.entries.iter().any(|entry| entry.repeats_name) {
                    signature.layout = psv.as_ref().map(|psv| psv.layout).unwrap_or_default();
                }
                Some(("signature", signature.write().ok(), json!(signature)))
            }
            Part::RTS0 => match rootsig::read::part(part, &Options::default()) {
                Ok(it) => {
                    Some(("root_signature", Some(it.rts0()), it.json().parse().unwrap_or_default()))
                }
                Err(error) if error.description().is_some() => None,
                Err(error) => return Err(error),
            },
            _ => None,
        };
        let exact = decoded.filter(|(_, written, _)| written.as_deref() == Some(part.data));
        let (key, value) = exact.map_or_else(
            || ("bytes", json!(BASE64.encode(part.data))),
            |(key, _, value)| (key, value),
        );
        Ok(json!({"name": part.name.map(char::from).iter().collect::<String>(), key: value}))
    };
    let parts: Vec<Value> = container.parts.iter().map(part).collect::<Result<_, _>>()?;
    let digest = container.digest().to_string();
    let document = json!({"format_version": FORMAT_VERSION, "digest": digest, "parts": parts});
    Ok(format!("{document:#}"))
}

#[derive(Deserialize)]
#[serde(expecting = "an object with `parts`")]
struct Versioned {
    format_version: Option<u64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Document<'a> {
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
struct PartDocument<'a> {
    name: String,
    bytes: Option<String>,
    psv: Option<Psv>,
    signature: Option<IoSignature>,
    #[serde(borrow)]
    root_signature: Option<&'a RawValue>,
}

/// Builds a container from the JSON that [`inspect`] gives. Spans in an error are of `text`.
pub fn assemble(text: &str, digest: Digest) -> Result<Vec<u8>, Error> {
    // A later version may have keys that this one would stumble on first.
    if let Some(version) =
        parse::<Versioned>(text)?.format_version.filter(|&version| version != FORMAT_VERSION)
    {
        return Err(crate::error(
            Code::Malformed,
            format!("the format version is {version}, and this rootsig reads {FORMAT_VERSION}"),
        ));
    }
    let document: Document = parse(text)?;
    let parts =
        document.parts.iter().map(|raw| within(text, raw, part)).collect::<Result<Vec<_>, _>>()?;
    Ok(Container::new(parts.iter().map(|(name, data)| Part::new(*name, data)).collect())
        .to_bytes(digest))
}

/// Parses a document, with an error at its place.
pub(crate) fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, Error> {
    serde_json::from_str(text).map_err(|error| {
        let (offset, message) = rootsig_text::json::problem(text, &error);
        Diagnostic::new(Code::Malformed, Span::at(offset), message).into()
    })
}

/// Reads a value that is inside `text`, and moves its errors to their places in `text`.
pub(crate) fn within<T>(
    text: &str,
    raw: &RawValue,
    read: impl FnOnce(&str) -> Result<T, Error>,
) -> Result<T, Error> {
    let start = raw.get().as_ptr().addr() - text.as_ptr().addr();
    read(raw.get()).map_err(|error| error.shifted(start))
}

fn part(text: &str) -> Result<([u8; 4], Vec<u8>), Error> {
    let malformed = |message: &str| crate::error(Code::Malformed, message);
    let part: PartDocument = parse(text)?;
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
            .map_err(|error| malformed(&format!("`bytes` is not Base64: {error}")))?,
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
