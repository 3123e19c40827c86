//! The fields of the run-time record that mean something else in each stage.

use serde::{Deserialize, Serialize};

use crate::codes::Stage;

/// The start of the record, up to the last such field.
pub(super) type Record = [u8; 28];

macro_rules! stages {
    ($($(#[$meta:meta])* $variant:ident = $stage:ident {
        $($(#[$field_meta:meta])* $field:ident: $type:ty = $offset:literal,)*
    })*) => {
        /// A shader's stage, and the values that only that stage has.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case", deny_unknown_fields, expecting = "an object")]
        #[non_exhaustive]
        pub enum StageInfo {
            $($(#[$meta])* $variant { $($(#[$field_meta])* #[serde(default)] $field: $type,)* },)*
            /// A stage that has no such values.
            Other(Stage),
        }

        impl StageInfo {
            /// The stage.
            pub fn stage(&self) -> Stage {
                match self {
                    $(Self::$variant { .. } => Stage::$stage,)*
                    Self::Other(stage) => *stage,
                }
            }

            pub(super) fn read(stage: Stage, record: &Record) -> Self {
                match stage {
                    $(Stage::$stage => Self::$variant {
                        $($field: <$type>::from_le_bytes(
                            std::array::from_fn(|byte| record[$offset + byte]),
                        ),)*
                    },)*
                    _ => Self::Other(stage),
                }
            }

            pub(super) fn write(&self, record: &mut Record) {
                match self {
                    $(Self::$variant { $($field),* } => {
                        $(record[$offset..][..size_of::<$type>()]
                            .copy_from_slice(&$field.to_le_bytes());)*
                    })*
                    Self::Other(_) => {}
                }
            }
        }
    };
}

stages! {
    /// A pixel shader.
    Pixel = PIXEL {
        /// 1 if it writes depth.
        depth_output: u8 = 0,
        /// 1 if it runs for each sample.
        sample_frequency: u8 = 1,
    }
    /// A vertex shader.
    Vertex = VERTEX {
        /// 1 if it writes `SV_Position`.
        output_position_present: u8 = 0,
    }
    /// A geometry shader.
    Geometry = GEOMETRY {
        /// A `D3D_PRIMITIVE`.
        input_primitive: u32 = 0,
        /// A `D3D_PRIMITIVE_TOPOLOGY`.
        output_topology: u32 = 4,
        /// A bit for each stream that it writes.
        output_stream_mask: u32 = 8,
        /// 1 if it writes `SV_Position`.
        output_position_present: u8 = 12,
        /// The most vertices that it emits. From version 1.
        max_vertex_count: u16 = 26,
    }
    /// A hull shader.
    Hull = HULL {
        /// Control points in an input patch.
        input_control_points: u32 = 0,
        /// Control points in an output patch.
        output_control_points: u32 = 4,
        /// A `D3D_TESSELLATOR_DOMAIN`.
        tessellator_domain: u32 = 8,
        /// A `D3D_TESSELLATOR_OUTPUT_PRIMITIVE`.
        tessellator_output_primitive: u32 = 12,
    }
    /// A domain shader.
    Domain = DOMAIN {
        /// Control points in an input patch.
        input_control_points: u32 = 0,
        /// 1 if it writes `SV_Position`.
        output_position_present: u8 = 4,
        /// A `D3D_TESSELLATOR_DOMAIN`.
        tessellator_domain: u32 = 8,
    }
    /// A compute shader.
    Compute = COMPUTE {}
    /// A mesh shader.
    Mesh = MESH {
        /// Bytes of group shared memory.
        group_shared_bytes: u32 = 0,
        /// Those of them that depend on the view ID.
        view_id_dependent_bytes: u32 = 4,
        /// Bytes in the payload that it reads.
        payload_bytes: u32 = 8,
        /// The most vertices that it writes.
        max_output_vertices: u16 = 12,
        /// The most primitives that it writes.
        max_output_primitives: u16 = 14,
        /// 1 for lines and 2 for triangles. From version 1.
        output_topology: u8 = 27,
    }
    /// An amplification shader.
    Amplification = AMPLIFICATION {
        /// Bytes in the payload that it writes.
        payload_bytes: u32 = 0,
    }
}

impl Default for StageInfo {
    fn default() -> Self {
        Self::Compute {}
    }
}
