//! What types and constants come to, through aliases and templates.

mod templates;

use std::rc::Rc;

use rootsig::limits::MAX_NESTING;
use rootsig_shader::{MatrixOrder, Scalar, Type};

use super::index::{Index, ItemId};
use super::target::Target;
use crate::ast::number::Number;
use crate::ast::symbol::Symbol;
use crate::ast::{
    Argument, BuiltIn, Constant, Element, ItemKind, Lengths, Name, Object, Parameter, Qualifier,
    TypeName,
};

#[derive(Clone)]
pub(super) enum Ty {
    /// A scalar, a vector or a matrix.
    Numeric(Type, Traits),
    /// With its template's argument.
    Object(Object, Option<Rc<Self>>),
    Record(ItemId, Bound),
    Array(Rc<Self>, Length),
    /// A template's argument that is no type.
    Value(Number),
    Immaterial,
    Unknown,
}

/// What a compiler knows of a numeric type beside its size.
#[derive(Clone, Copy, Default)]
pub(super) struct Traits {
    pub family: Family,
    /// Whether a keyword or a pragma has given a matrix its order.
    has_order: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Family {
    #[default]
    Plain,
    /// `half`, where that has 32 bits.
    Half,
    /// A type of at least so many bits, such as `min16float`.
    Minimum(u8),
    Enum,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Length {
    Known(u32),
    Unbounded,
    Unknown,
}

impl Length {
    pub fn known(self) -> Option<u32> {
        if let Self::Known(length) = self { Some(length) } else { None }
    }

    /// The elements in this many arrays of that length.
    pub fn times(self, inner: Self) -> Self {
        match (self, inner) {
            (Self::Known(a), Self::Known(b)) => a.checked_mul(b).map_or(Self::Unknown, Self::Known),
            (Self::Unbounded, _) | (Self::Known(1), Self::Unbounded) => Self::Unbounded,
            _ => Self::Unknown,
        }
    }
}

/// What a template's parameters stand for.
pub(super) type Bound = Rc<[(Symbol, Ty)]>;

impl Ty {
    /// The innermost elements of an array, and how many there are in all.
    pub fn flattened(&self) -> (&Self, Length) {
        let Self::Array(element, outer) = self else { return (self, Length::Known(1)) };
        let (innermost, inner) = element.flattened();
        (innermost, outer.times(inner))
    }

    /// Whether it is a resource, or an array of them.
    pub fn is_object(&self) -> bool {
        matches!(self.flattened().0, Self::Object(..))
    }

    fn with_order(self, order: MatrixOrder, has_order: bool) -> Self {
        match self {
            Self::Numeric(Type::Matrix { scalar, rows, columns, .. }, traits) => {
                let matrix = Type::Matrix { scalar, rows, columns, order };
                Self::Numeric(matrix, Traits { has_order, ..traits })
            }
            Self::Array(element, length) => {
                Self::Array(Rc::new(Self::clone(&element).with_order(order, has_order)), length)
            }
            other => other,
        }
    }
}

/// Where a type or a constant is written.
#[derive(Clone, Copy)]
pub(super) struct Resolver<'a> {
    pub index: &'a Index<'a>,
    pub target: Target,
    pub item: ItemId,
    bound: &'a [(Symbol, Ty)],
    depth: usize,
}

impl<'a> Resolver<'a> {
    pub fn new(index: &'a Index<'a>, target: Target) -> Self {
        Self { index, target, item: 0, bound: &[], depth: 0 }
    }

    pub fn at(self, item: ItemId) -> Self {
        Self { item, ..self }
    }

    /// The resolver of what this one refers to, unless that leads too far.
    pub fn within(self, item: ItemId, bound: &'a [(Symbol, Ty)]) -> Option<Self> {
        Some(Self { item, bound, ..self.deeper()? })
    }

    /// Whether so little depth is left that a type might be unknown for that reason alone.
    pub fn is_deep(self) -> bool {
        self.depth > MAX_NESTING / 2
    }

    pub fn deeper(self) -> Option<Self> {
        let is_allowed = self.depth < MAX_NESTING && self.index.charge(1);
        is_allowed.then_some(Self { depth: self.depth + 1, ..self })
    }

    fn note_doubt(self, item: ItemId) {
        self.index.met_doubt.update(|met| met || !self.index.item(item).is_sure);
    }

    /// The type of the variable that is this resolver's item.
    pub fn variable_type(self) -> Ty {
        self.note_doubt(self.item);
        let variable = self.index.item(self.item).variable();
        variable.map_or(Ty::Unknown, |it| self.array(self.resolve(&it.type_name), &it.lengths))
    }

    pub fn resolve(self, type_name: &TypeName) -> Ty {
        let is_parameter = self.parameter(type_name.name).is_some();
        let ty = self.unordered(type_name).unwrap_or(Ty::Unknown);
        // The pragma is for a matrix that has no order yet. An array's alias is no matrix.
        let is_open = matches!(&ty, Ty::Numeric(Type::Matrix { .. }, it) if !it.has_order);
        match type_name.order.or(type_name.pack_matrix.filter(|_| is_open && !is_parameter)) {
            Some(order) => ty.with_order(order, true),
            None => ty,
        }
    }

    fn unordered(self, type_name: &TypeName) -> Option<Ty> {
        if let Some(bound) = self.parameter(type_name.name) {
            return Some(bound.clone());
        }
        let Some(id) = self.find_definition(type_name.name) else {
            return self.deeper()?.built_in(type_name);
        };
        self.note_doubt(id);
        match &self.index.item(id).kind {
            ItemKind::Record(record) => {
                let bound = self.bind(id, &record.parameters, &type_name.arguments)?;
                if record.parameters.is_empty() {
                    return Some(Ty::Record(id, bound));
                }
                templates::choose(self, id, bound)
            }
            ItemKind::Alias(alias) => {
                let bound = self.bind(id, &alias.parameters, &type_name.arguments)?;
                let resolver = self.within(id, &bound)?;
                Some(match resolver.array(resolver.resolve(&alias.type_name), &alias.lengths) {
                    Ty::Numeric(integer, traits) if alias.is_enum => {
                        Ty::Numeric(integer, Traits { family: Family::Enum, ..traits })
                    }
                    ty => ty,
                })
            }
            _ => None,
        }
    }

    /// A full specialization that is spelt alike is the one that is meant. A partial one may not be.
    fn find_definition(self, name: Name) -> Option<ItemId> {
        let id = self.index.find_type(name, self.item)?;
        match self.index.item(id).record() {
            Some(record) if !record.pattern.is_empty() && !record.parameters.is_empty() => {
                self.index.find_type(Name { in_full: None, ..name }, self.item)
            }
            _ => Some(id),
        }
    }

    fn built_in(self, type_name: &TypeName) -> Option<Ty> {
        let argument = |index: usize| type_name.arguments.get(index).map(|it| self.argument(it));
        let element = || match argument(0) {
            None => Some((Scalar::Float32, Family::Plain)),
            Some(Ty::Numeric(Type::Scalar(scalar), traits)) => Some((scalar, traits.family)),
            Some(_) => None,
        };
        let size = |index: usize| match argument(index) {
            None => Some(4),
            Some(Ty::Value(size)) => size.to_u32().filter(|&size| size > 0),
            Some(_) => None,
        };
        let order = self.target.default_order();
        let built_in = type_name.built_in?;
        let (scalar, family) = match built_in {
            BuiltIn::Scalar(it) | BuiltIn::Vector(it, _) | BuiltIn::Matrix(it, ..) => {
                self.scalar(it)
            }
            // Whether the pragma counts for a matrix in a template depends on its arguments.
            BuiltIn::AnyMatrix
                if !self.bound.is_empty()
                    && type_name.order.is_none()
                    && type_name.pack_matrix.is_some_and(|it| it != order) =>
            {
                return None;
            }
            BuiltIn::AnyVector | BuiltIn::AnyMatrix => element()?,
            BuiltIn::Object(object) => return Some(Ty::Object(object, argument(0).map(Rc::new))),
            BuiltIn::Immaterial => return Some(Ty::Immaterial),
        };
        let matrix = |rows, columns| Type::Matrix { scalar, rows, columns, order };
        let numeric = match built_in {
            BuiltIn::Vector(_, length) => Type::Vector(scalar, length),
            BuiltIn::Matrix(_, rows, columns) => matrix(rows, columns),
            BuiltIn::AnyVector => Type::Vector(scalar, size(1)?),
            BuiltIn::AnyMatrix => matrix(size(1)?, size(2)?),
            _ => Type::Scalar(scalar),
        };
        Some(Ty::Numeric(numeric, Traits { family, has_order: false }))
    }

    fn scalar(self, element: Element) -> (Scalar, Family) {
        let is_narrow = self.target.has_16_bit_types;
        if !matches!(element, Element::Fixed(_)) && !is_narrow && self.target.is_dxc() {
            self.index.met_narrowing.set(true);
        }
        match element {
            Element::Fixed(scalar) => (scalar, Family::Plain),
            Element::Half if is_narrow => (Scalar::Float16, Family::Plain),
            Element::Half => (Scalar::Float32, Family::Half),
            Element::Minimum(bits, wide, narrow) => {
                (if is_narrow { narrow } else { wide }, Family::Minimum(bits))
            }
        }
    }

    pub fn array(self, element: Ty, lengths: &Lengths) -> Ty {
        let length = |constant: &Option<Constant>| match constant {
            None => Length::Unbounded,
            Some(constant) => {
                let value = self.value(constant).and_then(Number::to_u32);
                value.filter(|&it| it > 0).map_or(Length::Unknown, Length::Known)
            }
        };
        lengths.iter().rfold(element, |inner, it| Ty::Array(Rc::new(inner), length(it)))
    }

    /// What the parameters of the item `id` stand for, and those of any template that it is in.
    fn bind(self, id: ItemId, parameters: &[Parameter], arguments: &[Argument]) -> Option<Bound> {
        let resolver = self.deeper()?;
        let mut bound = Vec::new();
        for (index, parameter) in parameters.iter().enumerate() {
            let ty = match (arguments.get(index), &parameter.default) {
                (Some(argument), _) => resolver.argument(argument),
                (None, Some(default)) => resolver.within(id, &bound)?.argument(default),
                (None, None) => Ty::Unknown,
            };
            bound.push((parameter.symbol, ty));
        }
        let scope = &self.index.item(id).scope;
        if !self.bound.is_empty()
            && self.index.item(self.item).scope.starts_with(scope)
            && self.index.owner(id).is_some()
        {
            bound.extend_from_slice(self.bound);
        }
        Some(bound.into())
    }

    pub fn argument(self, argument: &Argument) -> Ty {
        match argument.as_type.as_ref().map(|it| self.resolve(it)) {
            None | Some(Ty::Unknown) => {
                self.value(&argument.as_value).map_or(Ty::Unknown, Ty::Value)
            }
            // A template's argument keeps no order.
            Some(ty) => {
                self.array(ty.with_order(self.target.default_order(), false), &argument.lengths)
            }
        }
    }

    fn parameter(self, name: Name) -> Option<&'a Ty> {
        let mut bound = self.bound.iter().filter(|_| name.qualifier == Qualifier::None);
        bound.find(|(symbol, _)| *symbol == name.symbol).map(|(_, ty)| ty)
    }

    pub fn value(self, constant: &Constant) -> Option<Number> {
        let resolver = self.deeper()?;
        match constant {
            Constant::Unknown => None,
            Constant::Number(number) => Some(*number),
            Constant::Name(name) => resolver.value_of(*name),
            Constant::Cast(scalar, operand) => resolver.value(operand)?.cast(*scalar),
            Constant::Unary(operator, operand) => Some(resolver.value(operand)?.after(operator)),
            Constant::Binary(operator, operands) => {
                let [left, right] = operands.each_ref().map(|it| resolver.value(it));
                binary(operator, left, right)
            }
            Constant::Choice(operands) => {
                let [test, yes, no] = &**operands;
                resolver.value(if resolver.value(test)?.is_true() { yes } else { no })
            }
        }
    }

    fn value_of(self, name: Name) -> Option<Number> {
        if let Some(bound) = self.parameter(name) {
            return if let Ty::Value(value) = bound { Some(*value) } else { None };
        }
        let id = self.index.find_variable(name, self.item)?;
        let resolver = self.at(id);
        let value = resolver.value(&self.index.item(id).variable()?.value)?;
        match resolver.variable_type() {
            Ty::Numeric(Type::Scalar(scalar), _) => value.cast(scalar),
            _ => None,
        }
    }
}

fn binary(operator: &str, left: Option<Number>, right: Option<Number>) -> Option<Number> {
    let either_is = |truth| [left, right].iter().flatten().any(|it| it.is_true() == truth);
    match operator {
        "&&" if either_is(false) => Some(false.into()),
        "||" if either_is(true) => Some(true.into()),
        "/" | "%" if !right?.is_true() => None,
        "min" => {
            if left?.apply("<", right?).is_true() {
                left
            } else {
                right
            }
        }
        "max" => {
            if left?.apply(">", right?).is_true() {
                left
            } else {
                right
            }
        }
        _ => Some(left?.apply(operator, right?)),
    }
}
