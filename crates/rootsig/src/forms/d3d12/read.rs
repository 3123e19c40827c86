//! Reads a caller's structs, and follows no pointer or count that can be seen to be wrong.

use std::fmt::Display;
use std::mem::offset_of;

use super::layout::{Desc, List, Parameter, Versioned};
use super::members::{Holder, Members};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::error::Error;
use crate::forms::rts0::{PARAMETER_TYPES, each_field, record_bytes};
use crate::limits::{MAX_ELEMENTS, MAX_STRUCTS};
use crate::model::{AddressMode, DescriptorTable, ResourceKind, RootElement, RootFlags, Version};
use crate::options::Options;
use crate::schema::{Field, FieldSet, Shape};
use crate::signature::{Draft, RootSignature};

const WORD: usize = size_of::<u32>();

/// No system maps its first page, so an address in it is null plus an offset.
const FIRST_ADDRESS: usize = 4096;

/// The bit that only the kernel's addresses have. So have the patterns that debug builds fill unset
/// memory with, such as `0xCDCDCDCDCDCDCDCD`.
const KERNEL_BIT: u64 = cfg_select! {
    target_arch = "x86_64" => 1 << 63,
    // The byte above it may be a tag.
    target_arch = "aarch64" => 1 << 55,
    _ => 0,
};

/// An address in the memory that holds Direct3D's structs. This crate has no unsafe code, so whoever
/// calls [`d3d12_structs`] does the reading.
pub trait Pointer: Copy {
    /// The address as a number.
    fn address(self) -> usize;

    /// The 32-bit member that is `offset` bytes on.
    fn word(self, offset: usize) -> u32;

    /// The pointer that is stored `offset` bytes on.
    fn pointer(self, offset: usize) -> Self;
}

/// Reads a `D3D12_VERSIONED_ROOT_SIGNATURE_DESC` of version 1.0, 1.1 or 1.2, with its flags as given.
///
/// It reads only members that Direct3D would: of the description, and of as many elements of each
/// array as its count says. It reads no padding and no member of a union that is not in use, and
/// nothing through a null pointer. It may read a member twice.
///
/// Each message begins with the member at fault, such as `pParameters[1].ShaderVisibility`. Spans
/// [count elements](crate::diagnostic::Extent::Elements).
pub fn d3d12_structs(description: impl Pointer, options: &Options) -> Result<RootSignature, Error> {
    let versioned = Place::of::<Versioned>(description)?;
    let word = versioned.plus(offset_of!(Versioned, version)).word();
    let Some(version) = Version::from_word(word) else {
        let known = "1, 2 or 3, for `D3D_ROOT_SIGNATURE_VERSION_1_0` to `_1_2`";
        return Err(unknown_value("Version", word, known).into());
    };
    signature(versioned.plus(offset_of!(Versioned, desc)), version, options)
}

/// Reads a plain `D3D12_ROOT_SIGNATURE_DESC`, which is of version 1.0, as [`d3d12_structs`] does.
pub fn d3d12_structs_1_0(
    description: impl Pointer,
    options: &Options,
) -> Result<RootSignature, Error> {
    signature(Place::of::<Desc>(description)?, Version::V1_0, options)
}

fn signature(
    description: Place<impl Pointer>,
    version: Version,
    options: &Options,
) -> Result<RootSignature, Error> {
    // Noting each member's place costs more than all else, so it waits until there is something to say.
    match read(description, version, options, None)?.finish() {
        Ok(it) if it.diagnostics().is_empty() && it.elements().len() <= MAX_ELEMENTS => Ok(it),
        _ => read_with_places(description, version, options),
    }
}

#[cold]
fn read_with_places(
    description: Place<impl Pointer>,
    version: Version,
    options: &Options,
) -> Result<RootSignature, Error> {
    let mut members = Members::default();
    let draft = read(description, version, options, Some(&mut members))?;
    let restate = |all: &[Diagnostic]| all.iter().map(|it| members.restate(it.clone())).collect();
    match draft.finish() {
        Ok(signature) => {
            let diagnostics = restate(signature.diagnostics());
            Ok(signature.restated(diagnostics))
        }
        Err(error) => {
            Err(Error::invalid(restate(error.diagnostics()), error.description().cloned()))
        }
    }
}

fn read<'a, P: Pointer>(
    description: Place<P>,
    version: Version,
    options: &'a Options,
    members: Option<&mut Members>,
) -> Result<Draft<'a>, Error> {
    let list = description.plus(offset_of!(Desc, parameters));
    let parameters = Array::of(list, size_of::<Parameter>(), MAX_STRUCTS, "", "Parameters")?;
    let list = description.plus(offset_of!(Desc, samplers));
    let stride = record_bytes(Shape::Sampler, version);
    let samplers = Array::of(list, stride, MAX_STRUCTS, "", "StaticSamplers")?;

    let mut reader = StructReader { draft: Draft::new(version, options), version, members };
    // Most tables have a range or two.
    reader.draft.description.elements.reserve_exact(1 + 3 * parameters.count + samplers.count);
    let flags = description.plus(offset_of!(Desc, flags)).word();
    if flags != 0 {
        reader.push(Holder::Description, RootFlags::from_bits_retain(flags).into());
    }
    for index in 0..parameters.count {
        reader.parameter(index, parameters.get(index))?;
    }
    for index in 0..samplers.count {
        reader.sampler(index, samplers.get(index))?;
    }
    Ok(reader.draft)
}

/// Where a struct or a member is.
#[derive(Clone, Copy)]
struct Place<P> {
    base: P,
    offset: usize,
}

impl<P: Pointer> Place<P> {
    /// That of the caller's description, which is a `T`.
    fn of<T>(base: P) -> Result<Self, Error> {
        if let Some(fault) = address_fault(base.address(), size_of::<T>()) {
            return Err(refuse(Code::Malformed, "description", format!("the pointer {fault}")));
        }
        Ok(Self { base, offset: 0 })
    }

    fn plus(self, bytes: usize) -> Self {
        Self { offset: self.offset + bytes, ..self }
    }

    fn word(self) -> u32 {
        self.base.word(self.offset)
    }

    fn pointer(self) -> P {
        self.base.pointer(self.offset)
    }
}

/// Structs whose count and address have been checked.
struct Array<P> {
    first: P,
    count: usize,
    stride: usize,
}

impl<P: Pointer> Array<P> {
    /// The array that a [`List`] describes, whose members are `{holder}Num{noun}` and `{holder}p{noun}`.
    #[inline(always)]
    fn of(
        list: Place<P>,
        stride: usize,
        limit: usize,
        holder: impl Display,
        noun: &str,
    ) -> Result<Self, Error> {
        let count = list.plus(offset_of!(List, count)).word() as usize;
        if count == 0 {
            // The pointer need not have been set.
            return Ok(Self { first: list.base, count, stride });
        }
        if count > limit {
            let problem = format!("the count is {count}, but the limit leaves room for {limit}");
            return Err(refuse(Code::Limit, &format!("{holder}Num{noun}"), problem));
        }
        let first = list.plus(offset_of!(List, first)).pointer();
        if let Some(fault) = address_fault(first.address(), count * stride) {
            let problem = format!("the pointer {fault}, but `Num{noun}` is {count}");
            return Err(refuse(Code::Malformed, &format!("{holder}p{noun}"), problem));
        }
        Ok(Self { first, count, stride })
    }

    fn get(&self, index: usize) -> Place<P> {
        Place { base: self.first, offset: index * self.stride }
    }
}

/// Why so many bytes of structs cannot be at an address, if that can be seen.
#[inline]
fn address_fault(address: usize, bytes: usize) -> Option<String> {
    let is_kernels = address as u64 & KERNEL_BIT != 0;
    if address == 0 {
        Some("is null".to_owned())
    } else if is_kernels || !(FIRST_ADDRESS..=usize::MAX - bytes).contains(&address) {
        Some(format!("is {address:#x}, where no program has memory"))
    } else if !address.is_multiple_of(WORD) {
        Some(format!("is {address:#x}, which is not aligned"))
    } else {
        None
    }
}

struct StructReader<'a, 'm> {
    draft: Draft<'a>,
    version: Version,
    members: Option<&'m mut Members>,
}

impl StructReader<'_, '_> {
    fn parameter(&mut self, index: usize, place: Place<impl Pointer>) -> Result<(), Error> {
        let holder = Holder::Parameter(index);
        let kind = place.plus(offset_of!(Parameter, kind)).word();
        let Some(&shape) = PARAMETER_TYPES.get(kind as usize) else {
            let known = "a `D3D12_ROOT_PARAMETER_TYPE`, from 0 to 4";
            return Err(not_an_item(holder, "ParameterType", kind, known));
        };
        let payload = place.plus(offset_of!(Parameter, payload));
        let mut element = match shape {
            Shape::Table => DescriptorTable::new(self.ranges(index, payload)?).into(),
            // Each arm names its shape, so that the loop over its fields unrolls.
            Shape::Descriptor(kind) => self.record(Shape::Descriptor(kind), payload),
            _ => self.record(Shape::Constants, payload),
        };
        element.set(Field::Visibility, place.plus(offset_of!(Parameter, visibility)).word());
        self.push(holder, element);
        Ok(())
    }

    fn ranges(&mut self, parameter: usize, table: Place<impl Pointer>) -> Result<u32, Error> {
        let stride = record_bytes(Shape::Range(ResourceKind::Srv), self.version);
        let room = MAX_ELEMENTS.saturating_sub(self.draft.description.elements.len());
        let holder = format_args!("{}.DescriptorTable.", Holder::Parameter(parameter));
        let ranges = Array::of(table, stride, room, holder, "DescriptorRanges")?;
        for index in 0..ranges.count {
            let holder = Holder::Range { parameter, index };
            let word = ranges.get(index).word();
            let Some(kind) = ResourceKind::from_word(word) else {
                let known = "a `D3D12_DESCRIPTOR_RANGE_TYPE`, from 0 to 3";
                return Err(not_an_item(holder, "RangeType", word, known));
            };
            let range = self.record(Shape::Range(kind), ranges.get(index).plus(WORD));
            self.push(holder, range);
        }
        Ok(ranges.count as u32)
    }

    fn sampler(&mut self, index: usize, place: Place<impl Pointer>) -> Result<(), Error> {
        let holder = Holder::Sampler(index);
        let sampler = self.record(Shape::Sampler, place);
        // A sampler has no type, but few other bytes pass for an address mode, and zeros do not.
        let mode = sampler.get(Field::AddressU);
        if !AddressMode::from_bits_retain(mode).is_known() {
            let known = "a `D3D12_TEXTURE_ADDRESS_MODE`, from 1 to 5";
            return Err(not_an_item(holder, "AddressU", mode, known));
        }
        self.push(holder, sampler);
        Ok(())
    }

    #[inline(always)]
    fn record(&self, shape: Shape, mut place: Place<impl Pointer>) -> RootElement {
        let mut element = self.draft.blank(shape);
        each_field(shape, self.version, |field| {
            element.set(field, place.word());
            place = place.plus(WORD);
        });
        element
    }

    #[inline(always)]
    fn push(&mut self, holder: Holder, element: RootElement) {
        match &mut self.members {
            None => self.draft.description.elements.push(element),
            Some(members) => push_with_places(&mut self.draft, members, holder, element),
        }
    }
}

#[cold]
fn push_with_places(
    draft: &mut Draft,
    members: &mut Members,
    holder: Holder,
    element: RootElement,
) {
    let span = members.add_struct(holder, element);
    // An older version's struct has no member for the flags that it implies.
    let version = draft.description.version;
    for &field in element.shape().fields().iter().filter(|it| it.since() <= version) {
        draft.places.mark(field, element.get(field), members.add(holder, Some(field)));
    }
    draft.push(element, span, FieldSet::default());
}

/// Reading ends at such a value, since it is how a count that is too large usually shows.
#[cold]
fn not_an_item(holder: Holder, member: &str, word: u32, known: &str) -> Error {
    let diagnostic = unknown_value(&format!("{holder}.{member}"), word, known);
    let count = match holder {
        Holder::Parameter(1..) => "NumParameters",
        Holder::Range { index: 1.., .. } => "NumDescriptorRanges",
        Holder::Sampler(1..) => "NumStaticSamplers",
        _ => return diagnostic.into(),
    };
    diagnostic.with_note(format!("if the array ends before this, `{count}` is too large")).into()
}

fn unknown_value(member: &str, word: u32, known: &str) -> Diagnostic {
    // The patterns that fill unset memory are known in hexadecimal.
    let value = if word > 0xFFFF { format!("{word:#x}") } else { word.to_string() };
    let message = format!("{member}: the value is {value}; it must be {known}");
    Diagnostic::new(Code::UnknownValue, Span::WHOLE, message)
}

#[cold]
fn refuse(code: Code, member: &str, problem: String) -> Error {
    Diagnostic::new(code, Span::WHOLE, format!("{member}: {problem}")).into()
}
