//! Compiling text and HLSL, and the diagnostics for both.
