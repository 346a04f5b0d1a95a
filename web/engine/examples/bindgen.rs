//! Writes the JavaScript glue for a built module: `bindgen MODULE FOLDER`.
//!
//! This does the job of the `wasm-bindgen` command, at the very version that Cargo.lock holds, so
//! nobody has to install that. It is an example because a second package with a binary would make
//! `cargo install --git` ask which one is meant.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else {
        return Err("usage: bindgen MODULE FOLDER".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("engine").web(true)?.typescript(true);
    bindgen.remove_name_section(true).remove_producers_section(true);
    Ok(bindgen.generate(folder)?)
}
