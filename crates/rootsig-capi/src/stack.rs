//! Keeps recursion off the caller's stack, which in an engine's jobs is small.

use std::thread;

/// Several times what input at every limit on nesting takes. Only what is used is ever touched.
const OWN_STACK_BYTES: usize = 16 << 20;

/// Does work that can recurse as deeply as its input nests, on a thread that ends with it.
pub(crate) fn on_own_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    // `thread::scope` would leave a record of the caller's thread, which leak checkers report.
    // SAFETY: the thread is joined here, so it outlives nothing that it borrows.
    let thread =
        unsafe { thread::Builder::new().stack_size(OWN_STACK_BYTES).spawn_unchecked(work) };
    let outcome = thread.expect("the system has no thread to spare").join();
    outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

#[cfg(test)]
mod tests {
    use std::ptr;

    use rootsig::limits::{MAX_INCLUDE_DEPTH, MAX_NESTING};

    use crate::*;

    /// What the header promises.
    const CALLERS_STACK_BYTES: usize = 128 << 10;

    fn nested(open: &str, middle: &str, close: &str, depth: usize) -> String {
        format!("{}{middle}{}", open.repeat(depth), close.repeat(depth))
    }

    fn call_everything(bytes: &[u8]) -> RootsigStatus {
        let input =
            RootsigInput { data: bytes.as_ptr().cast(), size: bytes.len(), name: ptr::null() };
        let (options, mut result) = (ptr::null(), ptr::null_mut());
        // SAFETY: each pointer is null or valid, and each result is freed once.
        unsafe {
            rootsig_verify(&input, &input, 1, options, &mut result);
            rootsig_result_free(result);
            rootsig_explain(&input, &input, 1, options, &mut result);
            rootsig_result_free(result);
            rootsig_diff(&input, &input, options, &mut result);
            rootsig_result_free(result);
            rootsig_decompile(input.data, input.size, options, &mut result);
            rootsig_result_free(result);
            if rootsig_deserialize(input.data, input.size, options, &mut result)
                == RootsigStatus::Ok
            {
                let mut blob = ptr::null_mut();
                rootsig_serialize(rootsig_result_data(result), options, &mut blob);
                rootsig_result_free(blob);
            }
            rootsig_result_free(result);
            let status = rootsig_compile(input.data, input.size, options, &mut result);
            rootsig_result_free(result);
            status
        }
    }

    /// An overflow ends the process.
    #[test]
    fn input_at_the_limits_fits_a_small_stack() {
        let folder = tempfile::tempdir().unwrap();
        let header = |n: usize| {
            folder.path().join(format!("{n}.h")).display().to_string().replace('\\', "/")
        };
        for n in 1..MAX_INCLUDE_DEPTH - 1 {
            let text =
                if n == 1 { String::new() } else { format!("#include \"{}\"", header(n - 1)) };
            #[expect(clippy::disallowed_methods, reason = "it is a test's input")]
            std::fs::write(header(n), text).unwrap();
        }
        let depth = MAX_NESTING - 2;
        let hlsl = [
            format!("#include \"{}\"", header(MAX_INCLUDE_DEPTH - 2)),
            format!("#if {}\n#endif", nested("(", "1", ")", depth)),
            format!("#define F(x) x\nstatic int a = {};", nested("F(", "1", ")", depth)),
            format!(
                "cbuffer C : register(b0) {{ {} }};",
                nested("struct { ", "float x;", " } m;", depth / 2)
            ),
            format!(
                "[RootSignature(\"CBV(b0)\")] float main() : SV_Target {}",
                nested("{", "return m;", "}", depth)
            ),
        ];
        let blob = rootsig::compile("CBV(b0)", &Default::default()).unwrap().container();
        let (good, bad) = (RootsigStatus::Ok, RootsigStatus::InvalidInput);
        let cases = [
            (hlsl.join("\n").into_bytes(), good),
            (blob, good),
            ("CBV(b0), DescriptorTable(SRV(t0)), StaticSampler(s0)".into(), good),
            ("CBV(b0), CBV(b0, spcae = 1".into(), bad),
            (nested("DescriptorTable(", "SRV(t0)", ")", 1000).into(), bad),
            (format!("CBV(b0, space = {})", nested("(1 + ", "1", ")", 1000)).into(), bad),
            (format!("{{\"elements\": {}}}", nested("[", "", "]", 1000)).into(), bad),
        ];
        let run = move || {
            for (index, (bytes, expected)) in cases.into_iter().enumerate() {
                assert_eq!(call_everything(&bytes), expected, "case {index}");
            }
        };
        std::thread::Builder::new()
            .stack_size(CALLERS_STACK_BYTES)
            .spawn(run)
            .unwrap()
            .join()
            .unwrap();
    }
}
