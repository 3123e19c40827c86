use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use rootsig::container::{Container, Digest, Part};
use rootsig::diagnostic::{Code, Diagnostic, Span};
use rootsig::{Error, Options};
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use super::FORMAT_VERSION;
use crate::io::IoSignature;
use crate::psv::Psv;

/// A container's parts as JSON, without a line end, and a warning if that would not give back
/// these bytes.
///
/// A part is decoded if writing it again gives the same bytes, and is otherwise carried in Base64.
/// It fails if a part that it should be able to decode is cut short or inconsistent.
pub fn inspect(bytes: &[u8]) -> Result<(String, Option<Diagnostic>), Error> {
    let container = Container::parse(bytes)?;
    let psv = Psv::of(&container)?;
    let mut parts = Vec::new();
    for &part in &container.parts {
        let contents = match part.name {
            Psv::NAME if Some(part) == container.part(Psv::NAME) => exact_psv(part, psv.as_ref()),
            name if IoSignature::NAMES.contains(&name) => exact_io_signature(part, psv.as_ref())?,
            Part::RTS0 => exact_root_signature(part)?,
            _ => None,
        };
        parts.push(PartObject {
            name: part.name.into_iter().map(char::from).collect(),
            contents: contents.unwrap_or_else(|| Contents::Bytes(BASE64.encode(part.data))),
        });
    }
    let digest = container.digest().to_string();
    let document = ContainerObject { format_version: FORMAT_VERSION, digest, parts };
    let json = serde_json::to_string_pretty(&document).expect("every key is a string");
    Ok((json, loss(&container, bytes)))
}

fn loss(container: &Container<'_>, bytes: &[u8]) -> Option<Diagnostic> {
    const MAGIC_AND_DIGEST_BYTES: usize = 20;
    let rebuilt = container.to_bytes(Digest::Unsigned);
    (rebuilt.get(MAGIC_AND_DIGEST_BYTES..) != bytes.get(MAGIC_AND_DIGEST_BYTES..)).then(|| {
        let message = "the container has bytes outside its parts, or parts out of order, \
                       which the JSON does not keep";
        Diagnostic::new(Code::LossyDump, Span::WHOLE, message)
    })
}

#[derive(Serialize)]
struct ContainerObject<'a> {
    format_version: u64,
    digest: String,
    parts: Vec<PartObject<'a>>,
}

struct PartObject<'a> {
    name: String,
    contents: Contents<'a>,
}

enum Contents<'a> {
    Psv(&'a Psv),
    Signature(IoSignature),
    RootSignature(Box<RawValue>),
    Bytes(String),
}

impl Serialize for PartObject<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("part", 2)?;
        object.serialize_field("name", &self.name)?;
        match &self.contents {
            Contents::Psv(psv) => object.serialize_field("psv", psv),
            Contents::Signature(signature) => object.serialize_field("signature", signature),
            Contents::RootSignature(json) => object.serialize_field("root_signature", json),
            Contents::Bytes(base64) => object.serialize_field("bytes", base64),
        }?;
        object.end()
    }
}

fn exact_psv<'a>(part: Part, psv: Option<&'a Psv>) -> Option<Contents<'a>> {
    psv.filter(|psv| psv.write().is_ok_and(|bytes| bytes == part.data)).map(Contents::Psv)
}

fn exact_io_signature(part: Part, psv: Option<&Psv>) -> Result<Option<Contents<'static>>, Error> {
    let mut signature = IoSignature::read(part)?;
    // Only PSV0 shows which compiler wrote the container.
    if !signature.entries.iter().any(|entry| entry.repeats_name) {
        signature.layout = psv.map(|psv| psv.layout).unwrap_or_default();
    }
    let is_exact = signature.write().is_ok_and(|bytes| bytes == part.data);
    Ok(is_exact.then_some(Contents::Signature(signature)))
}

fn exact_root_signature(part: Part) -> Result<Option<Contents<'static>>, Error> {
    let signature = match rootsig::read::part(part, &Options::default()) {
        Ok(signature) if signature.rts0() == part.data => signature,
        Err(flaw) if flaw.description().is_none() => return Err(flaw),
        _ => return Ok(None),
    };
    // A raw value is written as it is, so it brings the indentation of a part's keys.
    let json = signature.json().replace('\n', "\n      ");
    Ok(RawValue::from_string(json).ok().map(Contents::RootSignature))
}
