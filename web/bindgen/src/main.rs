//! Does the job of `wasm-bindgen --target web`, so that no tool of a matching version need be
//! installed.

use std::error::Error;

use walrus::{FunctionKind, Module};
use wasm_bindgen_cli_support::Bindgen;

const USAGE: &str = "usage: quadrille-bindgen MODULE.wasm FOLDER NAME [--bare-panics]";
/// How the names of the standard library's functions that start a panic end.
const PANICS: [&str; 9] = [
    "::panicking::panic",
    "::panicking::panic_fmt",
    "::panicking::panic_bounds_check",
    "::option::unwrap_failed",
    "::option::expect_failed",
    "::result::unwrap_failed",
    "::index::slice_index_fail",
    "::copy_from_slice_impl::len_mismatch_fail",
    "::raw_vec::handle_error",
];

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let (module, folder, name, has_bare_panics) = match &arguments[..] {
        [module, folder, name] => (module, folder, name, false),
        [module, folder, name, flag] if flag == "--bare-panics" => (module, folder, name, true),
        _ => return Err(USAGE.into()),
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name(name).web(true)?.typescript(true);
    bindgen.omit_default_module_path(true).remove_name_section(true).remove_producers_section(true);
    // It takes a while, and only the search for panics reads the names.
    bindgen.demangle(has_bare_panics);
    let mut output = bindgen.generate_output()?;
    if has_bare_panics {
        trap_at_once(output.wasm_mut());
    }
    Ok(output.emit(folder)?)
}

/// With no hook, a panic builds a message that nobody sees, and then traps. If it only traps,
/// `wasm-opt` can drop the arguments of thousands of bounds checks. The checks stay.
fn trap_at_once(module: &mut Module) {
    for function in module.funcs.iter_mut() {
        let name = function.name.as_deref().unwrap_or_default();
        if let FunctionKind::Local(local) = &mut function.kind
            && PANICS.iter().any(|panic| name.ends_with(panic))
        {
            let mut body = local.builder_mut().func_body();
            body.instrs_mut().clear();
            body.unreachable();
        }
    }
}
