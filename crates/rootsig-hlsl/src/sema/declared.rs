//! The resources that a shader declares, whoever uses them.

use std::rc::Rc;
use std::sync::Arc;

use rootsig::ResourceKind;
use rootsig_shader::{Buffer, MatrixOrder, Member, Resource, Shape, Stage, Type};
use rustc_hash::FxHashMap;

use super::allocate::{Claim, Round, Turn};
use super::fields::{Field, each_field};
use super::index::ItemId;
use super::parts::{self, Part};
use super::registers::{self, Asked};
use super::target::Dialect;
use super::types::{Length, Resolver, Ty};
use super::{layout, stride};
use crate::ast::{ItemKind, Object, Step, Storage};

/// What a variable is, or is in.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Home {
    Globals,
    Buffer(ItemId),
    Variable(ItemId),
}

impl Home {
    /// The buffer that has a variable's bytes, and the variable itself if it can have resources.
    pub fn of(resolver: Resolver, id: ItemId) -> [Option<Self>; 2] {
        let Some(variable) = resolver.index.item(id).variable() else { return [None; 2] };
        let buffer = match variable.storage {
            Storage::Uniform => Self::Globals,
            Storage::InBuffer(distance) => Self::Buffer(id - distance),
            Storage::Field | Storage::Private => return [None; 2],
        };
        let resolver = resolver.at(id);
        let ty = resolver.variable_type();
        let has_bytes = match ty.flattened().0 {
            Ty::Unknown => buffer != Self::Globals && variable.annotations.registers.is_empty(),
            element => may_have_bytes(resolver, element),
        };
        let has_objects = matches!(ty.flattened().0, Ty::Object(..) | Ty::Record(..));
        [has_bytes.then_some(buffer), has_objects.then_some(Self::Variable(id))]
    }
}

/// False if a type is known to hold no number.
fn may_have_bytes(resolver: Resolver, ty: &Ty) -> bool {
    match ty.flattened().0 {
        Ty::Object(..) | Ty::Immaterial => false,
        Ty::Record(id, bound) => {
            let stop_at_bytes = |resolver: Resolver, field: Field| {
                (!may_have_bytes(resolver, &field.ty)).then_some(())
            };
            each_field(resolver, *id, bound, stop_at_bytes).is_none()
        }
        _ => true,
    }
}

/// A resource as it is declared.
#[derive(Clone)]
pub(super) struct Declared {
    pub resource: Arc<Resource>,
    pub claim: Claim,
    /// How many of its variable's resources are before it, and the way to it from that variable.
    pub place: usize,
    pub path: Rc<[Step]>,
    /// Whether it is in a struct or, for DXC, in a `cbuffer`.
    pub is_held: bool,
    /// What is not known of it, as the end of a sentence.
    pub gap: Option<&'static str>,
    /// False for a type in doubt.
    pub is_sure: bool,
    pub is_size_sure: bool,
}

/// Works out the resources of one home.
#[derive(Clone, Copy)]
pub(super) struct Declarer<'a> {
    pub resolver: Resolver<'a>,
    pub stage: Option<Stage>,
    pub lays_out: bool,
}

impl Declarer<'_> {
    pub fn resources(self, home: Home) -> Vec<Declared> {
        match home {
            Home::Globals => vec![self.globals()],
            Home::Buffer(id) => self.buffer(id).into_iter().collect(),
            Home::Variable(id) => self.variable(id),
        }
    }

    fn globals(self) -> Declared {
        let object = Object::new(ResourceKind::Cbv, Shape::ConstantBuffer);
        let asked = Asked { register: None, space: Some(0) };
        let turn = Turn { round: Round::First, position: (0, 0), block: Some(1), before: 0 };
        let declared = self.declare(Resource::GLOBALS.to_owned(), object, Some(asked), turn);
        self.with_layout(declared, |resolver| {
            let all = resolver.index.items().map(|(id, _)| id);
            self.lay_out(resolver, all.filter(|&id| self.is_stored(id, Storage::Uniform)), true)
        })
    }

    fn buffer(self, id: ItemId) -> Option<Declared> {
        let item = self.resolver.index.item(id);
        let ItemKind::Buffer(buffer) = &item.kind else { return None };
        let object = match buffer.is_texture {
            true => Object::new(ResourceKind::Srv, Shape::TextureBuffer),
            false => Object::new(ResourceKind::Cbv, Shape::ConstantBuffer),
        };
        let asked = registers::asked(self.resolver.at(id), object.kind, false, self.stage);
        // DXC comes to a buffer after any that is inside it.
        let end = if self.resolver.target.is_dxc() { id + buffer.members.items } else { id };
        let (round, position) = (self.round(object, false), (end, end - id));
        let turn = Turn { round, position, block: Some(1), before: 0 };
        Some(self.with_layout(
            self.declare(item.name.to_string(), object, asked, turn),
            |resolver| {
                let is_member = |&it: &ItemId| self.is_stored(it, Storage::InBuffer(it - id));
                let members = buffer.members.known(id).filter(is_member);
                self.lay_out(resolver, members, buffer.members.before_gap.is_none())
            },
        ))
    }

    fn variable(self, id: ItemId) -> Vec<Declared> {
        let resolver = self.resolver.at(id);
        let item = resolver.index.item(id);
        let is_dxc = resolver.target.is_dxc();
        let is_in_buffer = is_dxc && !self.is_stored(id, Storage::Uniform);
        resolver.index.met_doubt.set(false);
        let ty = resolver.variable_type();
        let is_sure = !resolver.index.met_doubt.get();
        let parts = parts::of(resolver, &ty, is_in_buffer).unwrap_or_default();
        let is_sure = is_sure && (ty.is_object() || !resolver.index.met_doubt.get());

        // The resources of each kind take registers one after another.
        let mut totals: FxHashMap<ResourceKind, Option<u32>> = FxHashMap::default();
        let mut count = |part: &Part| {
            let total = totals.entry(part.object.kind).or_insert(Some(0));
            let after = total.zip(part.length.known()).and_then(|(sum, own)| sum.checked_add(own));
            std::mem::replace(total, after)
        };
        let starts: Vec<Option<u32>> = parts.iter().map(&mut count).collect();

        let declare = |(place, (part, before)): (usize, (Part, Option<u32>))| {
            let Part { suffix, path, object, contents, length } = part;
            let is_held = is_in_buffer || !suffix.is_empty();
            let mut turn = Turn {
                round: self.round(object, is_held),
                position: (id, place),
                block: length.known(),
                before: 0,
            };
            if !is_dxc {
                // FXC finds room for all of a struct's at once.
                (turn.position.1, turn.block) = (0, totals[&object.kind]);
                turn.before = before.unwrap_or_default();
            }
            let asked = match ty.is_object() && !suffix.is_empty() && is_dxc {
                // The register of a `ConstantBuffer<T>` is not for the resources in `T`.
                true => Some(Asked { register: None, space: Some(0) }),
                false => registers::asked(resolver, object.kind, is_held, self.stage),
            };
            let asked = asked.and_then(|asked| match asked.register {
                Some(first) => Some(Asked { register: Some(first.checked_add(before?)?), ..asked }),
                None => Some(asked),
            });
            let mut declared = self.declare(format!("{}{suffix}", item.name), object, asked, turn);
            Arc::make_mut(&mut declared.resource).count = length.known();
            if length == Length::Unknown {
                declared.gap =
                    Some("has a length that is not understood, so it is taken to be unbounded");
                declared.claim = Claim::Unknown;
            }
            let declared = Declared { place, path: path.into(), is_held, is_sure, ..declared };
            self.with_contents(declared, id, object, &contents)
        };
        parts.into_iter().zip(starts).enumerate().map(declare).collect()
    }

    /// A view that has no binding, in the item `id`.
    pub fn view(self, name: &str, id: ItemId, object: Object, contents: &Ty) -> Arc<Resource> {
        let turn = Turn { round: Round::Unordered, position: (id, 0), block: None, before: 0 };
        let declared = self.declare(name.to_owned(), object, None, turn);
        self.with_contents(declared, id, object, contents).resource
    }

    fn with_contents(
        self,
        declared: Declared,
        id: ItemId,
        object: Object,
        contents: &Ty,
    ) -> Declared {
        match object.shape {
            Shape::StructuredBuffer => self.with_stride(declared, self.resolver.at(id), contents),
            _ if object.is_struct() => {
                self.with_layout(declared, |it| layout::of_struct(it.at(id), contents))
            }
            _ => declared,
        }
    }

    fn round(self, object: Object, is_held: bool) -> Round {
        match self.resolver.target.dialect {
            // DXC makes these as it meets their uses.
            Dialect::Dxc if is_held => Round::Unordered,
            Dialect::Fxc50 if object.shape == Shape::TextureBuffer => Round::First,
            Dialect::Fxc51 if object.shape == Shape::TextureBuffer => Round::Unordered,
            Dialect::Dxc if object.shape == Shape::TextureBuffer => Round::Last,
            _ => Round::Declared,
        }
    }

    fn declare(self, name: String, object: Object, asked: Option<Asked>, turn: Turn) -> Declared {
        let mut resource = Resource::new(object.kind, object.shape, 0);
        resource.name = Some(name);
        resource.register = asked.and_then(|it| it.register);
        let space = asked.and_then(|it| it.space).or(self.resolver.target.auto_binding_space);
        resource.space = space.unwrap_or(0);
        resource.has_counter = object.has_counter;
        resource.compares = (object.shape == Shape::Sampler).then_some(object.compares);
        Declared {
            claim: match asked {
                Some(Asked { register: Some(_), .. }) => Claim::Given,
                Some(_) => Claim::Open(turn),
                None => Claim::Unknown,
            },
            resource: resource.into(),
            place: 0,
            path: Rc::default(),
            is_held: false,
            gap: asked.is_none().then_some("has a register that is not understood"),
            is_sure: true,
            is_size_sure: true,
        }
    }

    fn may_lay_out(self, declared: &mut Declared) -> bool {
        let is_misread = self.resolver.target.lacks_16_bit_macro;
        let gap =
            "may depend on `__HLSL_ENABLE_16_BIT`; put `-enable-16bit-types` in `compiler-args`";
        declared.gap = declared.gap.or(is_misread.then_some(gap));
        self.lays_out && !is_misread
    }

    fn with_stride(self, mut declared: Declared, resolver: Resolver, element: &Ty) -> Declared {
        if self.may_lay_out(&mut declared) {
            let (stride, element) =
                stride::of(resolver, element).map(|it| (it.bytes, it.data_type)).unzip();
            let resource = Arc::make_mut(&mut declared.resource);
            (resource.stride, resource.element) = (stride, element);
            let gap = "has elements that are not understood, so its stride is unknown";
            declared.gap = declared.gap.or(stride.is_none().then_some(gap));
        }
        declared
    }

    fn with_layout(self, mut declared: Declared, layout: impl Fn(Resolver) -> Buffer) -> Declared {
        if !self.may_lay_out(&mut declared) {
            return declared;
        }
        let index = self.resolver.index;
        index.met_doubt.set(false);
        index.met_narrowing.set(false);
        let mut buffer = layout(self.resolver);
        declared.is_size_sure = !index.met_doubt.get() && !index.met_narrowing.get();
        if self.resolver.target.matrix_order.is_none() && has_oblong_matrix(&buffer.members) {
            let mut transposed = self.resolver;
            transposed.target.matrix_order = Some(MatrixOrder::RowMajor);
            let other = layout(transposed);
            buffer.assumes_column_major =
                buffer.bytes != other.bytes || !have_same_offsets(&buffer.members, &other.members);
        }
        let gap = "has a member that is not understood, so its size and later offsets are unknown";
        declared.gap = declared.gap.or(buffer.bytes.is_none().then_some(gap));
        Arc::make_mut(&mut declared.resource).buffer = buffer;
        declared
    }

    fn lay_out(
        self,
        resolver: Resolver,
        ids: impl Iterator<Item = ItemId>,
        is_whole: bool,
    ) -> Buffer {
        let with_offset = |id| Some((id, registers::offset(resolver.at(id), self.stage)?));
        let variables: Option<Vec<_>> = ids.map(with_offset).collect();
        variables.map(|it| layout::of_variables(resolver, &it, is_whole)).unwrap_or_default()
    }

    fn is_stored(self, id: ItemId, storage: Storage) -> bool {
        self.resolver.index.item(id).variable().is_some_and(|it| it.storage == storage)
    }
}

/// Only such a matrix has another size in the other order.
fn has_oblong_matrix(members: &[Member]) -> bool {
    members.iter().any(|member| match member.data_type.element() {
        Type::Matrix { rows, columns, .. } => rows != columns,
        other => has_oblong_matrix(other.members()),
    })
}

fn have_same_offsets(ours: &[Member], theirs: &[Member]) -> bool {
    ours.iter().zip(theirs).all(|(ours, theirs)| {
        ours.offset == theirs.offset
            && have_same_offsets(ours.data_type.members(), theirs.data_type.members())
    })
}
