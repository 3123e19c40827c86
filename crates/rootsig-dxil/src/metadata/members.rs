//! `!dx.typeAnnotations`, which gives the fields of LLVM's structs their names and offsets.

use std::collections::HashMap;

use rootsig::Error;
use rootsig::limits::{MAX_NAME_BYTES, MAX_TYPE_DEPTH};
use rootsig_shader::{MatrixOrder, Member, Scalar, Struct, Type};

use crate::bitcode::{Bitcode, IrStruct, IrType, Node, TypeId};
use crate::budget::Budget;

/// The first operand of the list that annotates structs. Another list annotates functions.
const STRUCTS: u32 = 0;

const MATRIX_TAG: u32 = 2;
const OFFSET_TAG: u32 = 3;
const NAME_TAG: u32 = 6;
const SCALAR_TAG: u32 = 7;
const BIT_FIELDS_TAG: u32 = 11;
const BIT_WIDTH_TAG: u32 = 12;

const ROW_MAJOR: u32 = 1;

/// What DXC puts before a struct's name in HLSL, in this order.
const NAME_PREFIXES: [&str; 4] = ["hostlayout.", "dx.alignment.legacy.", "struct.", "class."];

pub(super) struct Annotations<'a> {
    bitcode: &'a Bitcode<'a>,
    /// For each struct: its size, and then a node for each field.
    structs: HashMap<TypeId, Node<'a>>,
    /// Whether 16-bit types are only a least precision, and take 32 bits.
    has_min_precision: bool,
    pub budget: Budget,
}

impl<'a> Annotations<'a> {
    pub fn new(bitcode: &'a Bitcode, budget: Budget) -> Result<Self, Error> {
        let is_of_structs = |list: &Node| list.integer(0, "a tag").is_ok_and(|tag| tag == STRUCTS);
        let mut structs = HashMap::new();
        if let Some(list) = bitcode.named("dx.typeAnnotations").find(is_of_structs) {
            for index in (1..list.len()).step_by(2) {
                let id = list.value_type(index, "an annotated type")?;
                structs.insert(id, list.node(index + 1, "a struct's annotation")?);
            }
        }
        let has_min_precision =
            bitcode.data_layout().split(|&it| it == b'-').any(|it| it == b"f16:32");
        Ok(Self { bitcode, structs, has_min_precision, budget })
    }

    /// The members of a buffer's struct, given its variable, which points to one or to an array.
    pub fn members_behind(&mut self, mut id: TypeId) -> Result<Vec<Member>, Error> {
        for _ in 0..MAX_TYPE_DEPTH {
            match self.bitcode.type_of(id) {
                IrType::Pointer(inner) | IrType::Array(inner, _) => id = inner,
                IrType::Struct(it) => return self.members(id, it, 0),
                IrType::Vector(_) | IrType::Other => break,
            }
        }
        Ok(Vec::new())
    }

    /// None if the struct has no annotation, as when reflection was stripped.
    fn members(&mut self, id: TypeId, it: IrStruct, depth: usize) -> Result<Vec<Member>, Error> {
        let mut members = Vec::new();
        let Some(&annotation) = self.structs.get(&id) else { return Ok(members) };
        // An empty struct has a field in LLVM alone.
        if annotation.integer(0, "a struct's size")? == 0 {
            return Ok(members);
        }
        for (index, field_type) in it.fields().enumerate() {
            let field = annotation.node(1 + index, "a field's annotation")?;
            self.push_field(&mut members, field, field_type, depth)?;
        }
        Ok(members)
    }

    fn push_field(
        &mut self,
        members: &mut Vec<Member>,
        field: Node,
        id: TypeId,
        depth: usize,
    ) -> Result<(), Error> {
        let name = self.name(field)?;
        let Some(offset) = integer(field, OFFSET_TAG)? else { return Ok(()) };
        if let Some(index) = field.tagged(BIT_FIELDS_TAG)? {
            return self.push_bit_fields(
                members,
                field.node(index, "a list of bit fields")?,
                offset,
            );
        }
        let data_type = self.data_type(field, id, depth)?;
        members.extend(data_type.map(|it| Member::new(name, offset, it)));
        Ok(())
    }

    fn push_bit_fields(
        &mut self,
        members: &mut Vec<Member>,
        list: Node,
        offset: u32,
    ) -> Result<(), Error> {
        for index in 0..list.len() {
            let field = list.node(index, "a bit field")?;
            let name = self.name(field)?;
            let scalar = self.scalar(field)?.unwrap_or(Scalar::Uint32);
            let mut member = Member::new(name, offset, Type::Scalar(scalar));
            member.bits = integer(field, BIT_WIDTH_TAG)?;
            members.push(member);
        }
        Ok(())
    }

    /// `None` for what takes no room in a buffer, such as a texture.
    fn data_type(&mut self, field: Node, id: TypeId, depth: usize) -> Result<Option<Type>, Error> {
        if depth >= MAX_TYPE_DEPTH {
            return Err(field.invalid(format!("types nest past the limit of {MAX_TYPE_DEPTH}")));
        }
        let ir_type = self.bitcode.type_of(id);
        let matrix = field.tagged(MATRIX_TAG)?;
        // A matrix is a struct in LLVM, or an array of vectors.
        let is_vector = |id| matches!(self.bitcode.type_of(id), IrType::Vector(_));
        Ok(match (ir_type, matrix) {
            (IrType::Array(element, length), _) if matrix.is_none() || !is_vector(element) => {
                self.budget.pay_for("").map_err(|problem| field.invalid(problem))?;
                let element = self.data_type(field, element, depth + 1)?;
                element.map(|element| Type::Array(Box::new(element), length))
            }
            (_, Some(index)) => match self.scalar(field)? {
                Some(scalar) => Some(matrix_type(field.node(index, "a matrix")?, scalar)?),
                None => None,
            },
            (IrType::Struct(it), None) => {
                let name = struct_name(it.name);
                let paid = self.budget.pay_for(name.as_deref().unwrap_or_default());
                paid.map_err(|problem| field.invalid(problem))?;
                let members = self.members(id, it, depth + 1)?;
                let mut inner = Struct::new(name, members);
                // DXC counts padding after a 16-bit matrix or before an empty struct.
                if let Some(annotation) = self.structs.get(&id) {
                    inner.bytes = inner.bytes.max(annotation.integer(0, "a struct's size")?);
                }
                (!inner.members.is_empty()).then(|| Type::Struct(inner.into()))
            }
            (IrType::Vector(length), None) => {
                self.scalar(field)?.map(|it| Type::Vector(it, length))
            }
            (_, None) => self.scalar(field)?.map(Type::Scalar),
        })
    }

    /// A field's name, which is paid for here.
    fn name<'b>(&mut self, field: Node<'b>) -> Result<&'b str, Error> {
        let name = match field.tagged(NAME_TAG)? {
            Some(index) => field.string(index, "a field's name")?,
            None => "",
        };
        self.budget.pay_for(name).map_err(|problem| field.invalid(problem))?;
        Ok(name)
    }

    fn scalar(&self, field: Node) -> Result<Option<Scalar>, Error> {
        let Some(number) = integer(field, SCALAR_TAG)? else { return Ok(None) };
        // From 11 to 16 are the `snorm` and `unorm` floats, and 17 and 18 are packed bytes.
        Ok(Some(match (number, self.has_min_precision) {
            (1, _) => Scalar::Bool,
            (2, true) => Scalar::MinInt16,
            (2, false) => Scalar::Int16,
            (3, true) => Scalar::MinUint16,
            (3, false) => Scalar::Uint16,
            (4, _) => Scalar::Int32,
            (5 | 17 | 18, _) => Scalar::Uint32,
            (6, _) => Scalar::Int64,
            (7, _) => Scalar::Uint64,
            (8 | 11 | 12, true) => Scalar::MinFloat16,
            (8 | 11 | 12, false) => Scalar::Float16,
            (9 | 13 | 14, _) => Scalar::Float32,
            (10 | 15 | 16, _) => Scalar::Float64,
            _ => return Ok(None),
        }))
    }
}

fn integer(field: Node, tag: u32) -> Result<Option<u32>, Error> {
    field.tagged(tag)?.map(|index| field.integer(index, "a field's property")).transpose()
}

fn matrix_type(node: Node, scalar: Scalar) -> Result<Type, Error> {
    let rows = node.integer(0, "a matrix's rows")?;
    let columns = node.integer(1, "a matrix's columns")?;
    let order = match node.integer(2, "a matrix's order")? {
        ROW_MAJOR => MatrixOrder::RowMajor,
        _ => MatrixOrder::ColumnMajor,
    };
    Ok(Type::Matrix { scalar, rows, columns, order })
}

fn struct_name(in_llvm: &[u8]) -> Option<String> {
    let mut name = str::from_utf8(Some(in_llvm).filter(|it| it.len() <= MAX_NAME_BYTES)?).ok()?;
    for prefix in NAME_PREFIXES {
        name = name.strip_prefix(prefix).unwrap_or(name);
    }
    // LLVM tells types of one name apart by a number after a dot.
    let name = name.split('.').next().unwrap_or_default();
    (!name.is_empty() && name != "anon").then(|| name.to_owned())
}
