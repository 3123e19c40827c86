//! Compiled shaders: their parts, verifying, inferring, editing and packing.
