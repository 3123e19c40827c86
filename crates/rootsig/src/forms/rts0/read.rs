use super::{ENTRY_BYTES, PARAMETER_TYPES, record, record_bytes};
use crate::container::{Container, Digest, Part, PartReader};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::error::{Error, check_size};
use crate::model::{DescriptorTable, ResourceKind, RootElement, RootFlags, Version, Visibility};
use crate::options::Options;
use crate::schema::{Field, FieldSet, Shape};
use crate::signature::{Draft, RootSignature};

/// Reads a raw RTS0 part.
pub fn rts0(bytes: &[u8], options: &Options) -> Result<RootSignature, Error> {
    check_size(bytes.len())?;
    part(Part::new(Part::RTS0, bytes), options)
}

/// Reads RTS0 from inside a file. Spans count the file's bytes.
pub fn part(part: Part<'_>, options: &Options) -> Result<RootSignature, Error> {
    read(part, options)?.finish()
}

/// Reads the RTS0 part of a container: a serialized signature, or a shader with one embedded.
pub fn container(bytes: &[u8], options: &Options) -> Result<RootSignature, Error> {
    let container = Container::parse(bytes)?;
    let Some(part) = container.part(Part::RTS0) else {
        let message = "the container has no root signature, since it has no RTS0 part";
        return Err(Diagnostic::new(Code::NoSignature, Span::WHOLE, message).into());
    };
    let mut draft = read(part, options)?;
    if let Some(diagnostic) = refused_digest(container.digest()) {
        draft.findings.push(diagnostic);
    }
    draft.finish()
}

fn refused_digest(digest: Digest) -> Option<Diagnostic> {
    let (code, problem) = match digest {
        Digest::Wrong => (Code::WrongDigest, "does not match its contents"),
        Digest::Unsigned => (Code::ZeroDigest, "is zero, as when validation is turned off"),
        Digest::Valid | Digest::Bypass | Digest::PreviewBypass | Digest::Debug => return None,
    };
    let message = format!("the container's digest {problem}, so Direct3D would refuse it");
    Some(Diagnostic::new(code, Span::at(Container::MAGIC.len()), message))
}

fn read<'a>(part: Part<'_>, options: &'a Options) -> Result<Draft<'a>, Error> {
    let mut header = part.reader();
    let word = header.u32("the version")?;
    let version = Version::from_word(word)
        .ok_or_else(|| header.invalid(format!("the version is {word}, not 1, 2 or 3")))?;
    let (parameters, mut entries) = list(&mut header, ENTRY_BYTES, "parameter")?;
    let (samplers, mut sampler_records) =
        list(&mut header, record_bytes(Shape::Sampler, version), "static sampler")?;

    let range_bytes = record_bytes(Shape::Range(ResourceKind::Srv), version);
    // Tables may share ranges, but any more often than once for each stage is an overlap.
    let ranges_left = part.data.len() / range_bytes * Visibility::stages().count();
    let mut decoder = Decoder { draft: Draft::new(version, options), range_bytes, ranges_left };

    let flags = header.u32("the root flags")?;
    if flags != 0 {
        decoder.draft.push(
            RootFlags::from_bits_retain(flags).into(),
            header.field_span(),
            FieldSet::default(),
        );
    }
    for _ in 0..parameters {
        decoder.parameter(&mut entries)?;
    }
    for _ in 0..samplers {
        let (sampler, span) = decoder.record(Shape::Sampler, &mut sampler_records)?;
        decoder.push(sampler, span)?;
    }
    Ok(decoder.draft)
}

/// Reads a count and an offset, and checks that so many records are there.
fn list<'a>(
    reader: &mut PartReader<'a>,
    record_bytes: usize,
    what: &str,
) -> Result<(usize, PartReader<'a>), Error> {
    let count = reader.u32(&format!("the {what} count"))? as usize;
    let at_count = reader.clone();
    if count == 0 {
        reader.u32(&format!("the {what} offset"))?;
        return Ok((0, at_count));
    }
    let records = reader.follow(&format!("the {what} offset"))?;
    if count > records.remaining() / record_bytes {
        let room = records.remaining();
        return Err(at_count.invalid(format!(
            "the {what} count is {count}, at {record_bytes} bytes each, but {room} bytes remain"
        )));
    }
    Ok((count, records))
}

struct Decoder<'a> {
    draft: Draft<'a>,
    range_bytes: usize,
    ranges_left: usize,
}

impl Decoder<'_> {
    fn parameter(&mut self, entries: &mut PartReader) -> Result<(), Error> {
        let kind = entries.u32("a parameter's type")?;
        let span = entries.field_span();
        let Some(&shape) = PARAMETER_TYPES.get(kind as usize) else {
            return Err(entries.invalid(format!("a parameter's type is {kind}, not 0 to 4")));
        };
        let visibility = entries.u32("a parameter's visibility")?;
        let visibility_span = entries.field_span();
        let mut payload = entries.follow("a parameter's offset")?;
        let mut element = match shape {
            Shape::Table => DescriptorTable::new(self.ranges(&mut payload)?).into(),
            _ => self.record(shape, &mut payload)?.0,
        };
        element.set(Field::Visibility, visibility);
        self.draft.places.mark(Field::Visibility, visibility, visibility_span);
        self.push(element, span)
    }

    fn ranges(&mut self, table: &mut PartReader) -> Result<u32, Error> {
        let (count, mut records) = list(table, self.range_bytes, "range")?;
        let repeats = || table.invalid("the range offset is one that too many tables share");
        self.ranges_left = self.ranges_left.checked_sub(count).ok_or_else(repeats)?;
        for _ in 0..count {
            let word = records.u32("a range's type")?;
            let start = records.field_span();
            let Some(kind) = ResourceKind::from_word(word) else {
                return Err(records.invalid(format!("a range's type is {word}, not 0 to 3")));
            };
            let (range, span) = self.record(Shape::Range(kind), &mut records)?;
            self.push(range, start.to(span))?;
        }
        Ok(count as u32)
    }

    fn record(
        &mut self,
        shape: Shape,
        reader: &mut PartReader,
    ) -> Result<(RootElement, Span), Error> {
        let version = self.draft.description.version;
        let mut element = self.draft.blank(shape);
        let mut span: Option<Span> = None;
        for field in record(shape, version) {
            let word = reader.u32(field.name())?;
            element.set(field, word);
            self.draft.places.mark(field, word, reader.field_span());
            span = Some(span.unwrap_or(reader.field_span()).to(reader.field_span()));
        }
        Ok((element, span.unwrap_or_default()))
    }

    fn push(&mut self, element: RootElement, span: Span) -> Result<(), Error> {
        self.draft.push(element, span, FieldSet::default());
        self.draft.check_limits()
    }
}
