//! Flattens parameters into one of a shader's signatures as DXC does, and gives them their rows.

use rootsig::diagnostic::Location;
use rootsig::limits::MAX_IO_ELEMENTS;
use rootsig_shader::pack::{
    ComponentType, Element, Interface, Interpolation, SemanticKind, Side, Strategy,
};
use rootsig_shader::{MatrixOrder, Scalar, Stage, Type, Varying};

use super::{INPUT_PATCH, OUTPUT_PATCH, STREAMS};
use crate::ast;
use crate::preprocess::trace::Trace;
use crate::sema::fields::fields;
use crate::sema::index::ItemId;
use crate::sema::types::{Bound, Family, Length, Resolver, Ty};

/// What a declaration says of all that is in it.
struct Context<'a> {
    /// The name, and the next index. That of a struct overrides those of its fields.
    semantic: Option<(&'a str, u32)>,
    interpolation: Option<Interpolation>,
    location: Location,
}

/// One of the three, as it is filled.
pub(super) struct Signature<'a> {
    trace: &'a Trace,
    stage: Stage,
    pub side: Side,
    pub stream: u8,
    pub elements: Vec<Element>,
    /// One for each row of each element.
    pub varyings: Vec<Varying>,
    pub locations: Vec<Location>,
    pub unknown: Vec<Option<String>>,
    /// How many elements come before the first that is not understood, if one is not.
    pub placeable: Option<usize>,
}

impl<'a> Signature<'a> {
    pub fn new(trace: &'a Trace, stage: Stage, side: Side) -> Self {
        let (elements, varyings, locations, unknown) = Default::default();
        Self {
            trace,
            stage,
            side,
            stream: 0,
            elements,
            varyings,
            locations,
            unknown,
            placeable: None,
        }
    }

    /// Whether elements can share a row. Where they cannot, every compiler gives the same rows.
    pub fn is_packed(&self) -> bool {
        !matches!(
            (self.stage, self.side),
            (Stage::Vertex, Side::Input) | (Stage::Pixel, Side::Output)
        )
    }

    pub fn add_unknown(&mut self, semantic: Option<&str>) {
        self.placeable.get_or_insert(self.elements.len());
        let semantic = semantic.map(str::to_owned);
        if self.unknown.len() >= MAX_IO_ELEMENTS {
            self.unknown = vec![None];
        } else if !self.unknown.contains(&semantic) {
            self.unknown.push(semantic);
        }
    }

    pub fn add_parameter(&mut self, resolver: Resolver, varying: &ast::Varying) {
        let ast::Varying { type_name, lengths, .. } = varying;
        let name = type_name.name.symbol;
        resolver.index.met_doubt.set(false);
        let ty = match type_name.arguments.first() {
            Some(vertex)
                if [INPUT_PATCH, OUTPUT_PATCH].contains(&name) || STREAMS.contains(&name) =>
            {
                resolver.argument(vertex)
            }
            _ => match resolver.array(resolver.resolve(type_name), lengths) {
                Ty::Array(one, _) if varying.topology.is_some() => Ty::clone(&one),
                ty => ty,
            },
        };
        let mut context = Context {
            semantic: varying.semantic.as_deref().map(split),
            interpolation: varying.interpolation,
            location: self
                .trace
                .source_map
                .locate(resolver.index.place(resolver.item, varying.spot)),
        };
        self.add(resolver, &ty, &mut context);
    }

    fn add<'p>(&mut self, resolver: Resolver<'p>, ty: &Ty, context: &mut Context<'p>) {
        let added = match ty.flattened() {
            _ if resolver.index.met_doubt.take() => None,
            (Ty::Immaterial, _) => Some(()),
            (Ty::Record(id, bound), Length::Known(1)) => {
                self.add_record(resolver, *id, bound, context)
            }
            (Ty::Numeric(numeric, traits), Length::Known(length)) => {
                let may_narrow = resolver.target.is_dxc()
                    && !resolver.target.has_16_bit_types
                    && matches!(traits.family, Family::Half | Family::Minimum(_));
                self.add_numeric(numeric, length, may_narrow, context)
            }
            _ => None,
        };
        if added.is_none() {
            self.add_unknown(context.semantic.map(|(name, _)| name));
        }
    }

    fn add_record(
        &mut self,
        resolver: Resolver,
        id: ItemId,
        bound: &Bound,
        outer: &mut Context,
    ) -> Option<()> {
        let resolver = resolver.within(id, bound)?;
        let index = resolver.index;
        let record = index.item(id).record().filter(|_| !self.may_lack_fields(resolver, id))?;
        let mut add = |resolver: Resolver, ty: Ty, own: Option<&ast::Annotations>| {
            let mut context = Context {
                semantic: outer.semantic.or_else(|| own?.semantic.as_deref().map(split)),
                interpolation: own.and_then(|it| it.interpolation).or(outer.interpolation),
                location: index.locate(resolver.item),
            };
            self.add(resolver, &ty, &mut context);
            if let (Some((_, next)), Some((_, after))) = (&mut outer.semantic, context.semantic) {
                *next = after;
            }
        };
        for base in &record.bases {
            add(resolver, resolver.resolve(base), None);
        }
        for field in fields(resolver, id) {
            let resolver = resolver.at(field);
            add(
                resolver,
                resolver.variable_type(),
                index.item(field).variable().map(|it| &it.annotations),
            );
        }
        record.members.before_gap.is_none().then_some(())
    }

    /// Whether a macro of a missing header could choose other fields for a struct.
    fn may_lack_fields(&self, resolver: Resolver, record: ItemId) -> bool {
        let item = resolver.index.item(record);
        let text = || self.trace.source_map.file(resolver.index.place(record, item.spot)).text();
        self.trace.lacks_include
            && text().get(item.extent.range()).is_none_or(|it| it.contains('#'))
    }

    fn add_numeric(
        &mut self,
        numeric: &Type,
        length: u32,
        may_narrow: bool,
        context: &mut Context,
    ) -> Option<()> {
        let (name, next) = context.semantic.as_mut()?;
        let (rows, cols) = match *numeric {
            Type::Matrix { rows, columns, order: MatrixOrder::RowMajor, .. } => (rows, columns),
            Type::Matrix { rows, columns, .. } => (columns, rows),
            Type::Vector(_, cols) => (1, cols),
            _ => (1, 1),
        };
        let cols = u8::try_from(cols).ok().filter(|&it| it <= 4)?;
        let room = MAX_IO_ELEMENTS - self.varyings.len();
        let rows = rows.checked_mul(length).filter(|&it| it as usize <= room)?;
        let indices = *next..next.checked_add(rows)?;
        *next = indices.end;
        if !self.is_in_signature(name)? {
            return Some(());
        }
        let scalar =
            numeric.scalar().map(|it| if it == Scalar::Bool { Scalar::Uint32 } else { it })?;
        let mut element = Element::new(*name, cols);
        (element.index, element.rows, element.stream) = (indices.start, rows, self.stream);
        (element.component_type, element.has_min_precision) = component_type(scalar);
        element.interpolation = context
            .interpolation
            .filter(|_| self.is_packed() && self.side != Side::PatchOrPrimitive);
        self.elements.push(element);
        for index in indices {
            let mut varying = Varying::new(*name, index, scalar, cols);
            (varying.may_narrow, varying.stream) = (may_narrow, self.stream.into());
            self.varyings.push(varying);
            self.locations.push(context.location.clone());
        }
        Some(())
    }

    /// Some system values are read by an instruction. `None` for Direct3D 9's, which take a flag.
    fn is_in_signature(&self, semantic: &str) -> Option<bool> {
        use SemanticKind as K;
        if self.stage == Stage::Pixel
            && ["VPOS", "VFACE"].iter().any(|it| it.eq_ignore_ascii_case(semantic))
        {
            return None;
        }
        Some(match K::of_name(semantic) {
            Some(
                K::OUTPUT_CONTROL_POINT_ID | K::DOMAIN_LOCATION | K::GS_INSTANCE_ID | K::VIEW_ID,
            ) => false,
            Some(K::START_VERTEX_LOCATION | K::START_INSTANCE_LOCATION) => false,
            Some(K::PRIMITIVE_ID) => !matches!(self.stage, Stage::Hull | Stage::Domain),
            Some(K::COVERAGE | K::INNER_COVERAGE | K::CULL_PRIMITIVE) => self.side != Side::Input,
            _ => true,
        })
    }

    /// No element moves an earlier one, so all before the first unknown one have their places.
    pub fn place(&mut self, interface: &Interface) {
        let Ok(packed) = interface.pack(self.side, Strategy::PrefixStable) else { return };
        let placed = interface.side(self.side).iter().zip(packed.places);
        let starts =
            placed.take(self.placeable.unwrap_or(usize::MAX)).flat_map(|(element, place)| {
                (0..element.rows).map(move |offset| {
                    place.start().map(|(row, col)| (u32::from(row) + offset, col))
                })
            });
        self.varyings.iter_mut().zip(starts).for_each(|(varying, start)| varying.start = start);
    }
}

/// `TEXCOORD` and 1, from `TEXCOORD1`.
fn split(semantic: &str) -> (&str, u32) {
    let name = semantic.trim_end_matches(|c: char| c.is_ascii_digit());
    (name, semantic[name.len()..].parse().unwrap_or(0))
}

/// With whether its width is only a minimum.
fn component_type(scalar: Scalar) -> (ComponentType, bool) {
    let component_type = match scalar {
        Scalar::Int16 | Scalar::MinInt16 => ComponentType::SINT16,
        Scalar::Uint16 | Scalar::MinUint16 => ComponentType::UINT16,
        Scalar::Float16 | Scalar::MinFloat16 => ComponentType::FLOAT16,
        Scalar::Int32 => ComponentType::SINT32,
        Scalar::Float32 => ComponentType::FLOAT32,
        Scalar::Int64 => ComponentType::SINT64,
        Scalar::Uint64 => ComponentType::UINT64,
        Scalar::Float64 => ComponentType::FLOAT64,
        _ => ComponentType::UINT32,
    };
    (component_type, matches!(scalar, Scalar::MinInt16 | Scalar::MinUint16 | Scalar::MinFloat16))
}
