//! What `/?` prints.

use rootsig_hlsl::Compiler;

pub fn text(compiler: Compiler) -> String {
    let (name, own_options) = match compiler {
        Compiler::Fxc => ("fxc", ""),
        _ => ("dxc", DXC_OPTIONS),
    };
    let title = name.to_uppercase();
    format!(
        "\
Takes {title}'s arguments, after `-` or `/`. A value is joined, follows a `:`, or is the next argument.

Usage: rootsig {name} -T rootsig_1_1 -E MACRO [OPTIONS] FILE
       rootsig {name} -dumpbin SHADER ACTION [OPTIONS]

Compiling:
  -T PROFILE      rootsig_1_0, rootsig_1_1 or rootsig_1_2
  -E NAME         The macro that holds the signature
  -D, -I          A macro, an include folder
  -WX             Make warnings errors
  -Wno-LINT       Turn a lint off
  -Vi             Print the headers that are read
  -M              Print a depfile
  -MD, -MF FILE   Also write a depfile
  @FILE           Read more arguments from FILE
{own_options}
Actions on a compiled shader:
  -extractrootsignature
  -setrootsignature FILE, -verifyrootsignature FILE
  -setprivate FILE, -getprivate FILE
  -Qstrip_rootsignature, -Qstrip_debug, -Qstrip_priv, -Qstrip_reflect

Output:
  -Fo FILE        The binary
  -Fh FILE        The same as a C array
  -Vn NAME        The array's name [default: g_ and the name after -E]
  -Frs FILE       The signature alone
  -Fe FILE        Warnings and errors
  -fdiagnostics-format=msvc|clang

Options that bear only on shaders, such as -O3 and -Zi, are ignored. One that rootsig cannot carry
out says so. An unknown one is an error, unless -Qunused-arguments is given.

Examples:
  rootsig {name} -T rootsig_1_1 -E MainRS -Fo main.rs.bin signatures.hlsli
  rootsig {name} /dumpbin blur.cso /Qstrip_rootsignature /Fo:blur.cso
"
    )
}

const DXC_OPTIONS: &str = "  \
  -Vd             Leave the digest zero
  -HV YEAR, -Gec, -enable-16bit-types, -spirv
                  Set the predefined macros
  -flegacy-macro-expansion
                  Expand the operands of ## first, as FXC does
  -ignore-line-directives
";
