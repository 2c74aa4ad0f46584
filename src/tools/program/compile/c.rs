//! Compiles a program in C or C++.

use super::{Compiler, OUTPUT, Recipe, as_argument, executable_name, remove_byte_order_mark};
use crate::tools::program::command_line::find_program;
use crate::tools::program::{CommandLine, Language, Source, Work, is_header};
use anyhow::Context;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

/// A `void main`, which older textbooks teach, leaves a status that means nothing. So it is renamed
/// to `void_main`, and this `main` calls it.
const AROUND_VOID_MAIN: &str = "#undef main\nvoid void_main(int, char **);\n\
    int main(int count, char **words) { void_main(count, words); return 0; }\n";

pub fn find_compiler(language: Language) -> anyhow::Result<PathBuf> {
    let names = match language {
        Language::Cpp => ["c++", "g++", "clang++"],
        _ => ["cc", "gcc", "clang"],
    };
    let found = names.into_iter().find_map(find_program);
    let found = found.with_context(|| format!("cannot run {}; install gcc or clang", names[0]))?;
    Ok(std::path::absolute(found)?)
}

pub fn recipe(
    compiler: &Compiler,
    work: &Work,
    main: &Source,
    others: &[Source],
    folder: &Path,
) -> io::Result<Recipe> {
    let is_c = compiler.language == Language::C;
    let program = folder.join(OUTPUT).join(executable_name("program"));
    let mut compile = CommandLine::new(&compiler.executable);
    compile.add(["-w", "-o"]);
    compile.add([&program]);

    let mut header_folders = BTreeSet::new();
    for header in work.files.iter().filter(|file| is_header(&file.name)) {
        remove_byte_order_mark(&folder.join(&header.name))?;
        header_folders.extend(header.name.parent());
    }
    for header_folder in header_folders {
        compile.add(["-I".into(), as_argument(header_folder)]);
    }

    for source in sources_in_use(main, others) {
        remove_byte_order_mark(&folder.join(&source.file.name))?;
        // The language is named, since the compiler would take `.C` or `.CPP` for another.
        compile.add(["-x", if is_c { "c" } else { "c++" }]);
        compile.add([as_argument(&source.file.name)]);
    }
    if is_c && main.has_void_main() {
        let real_main = folder.join(OUTPUT).join("start.c");
        fs::write(&real_main, AROUND_VOID_MAIN)?;
        compile.add(["-Dmain=void_main".into(), real_main]);
    }
    compile.add(["-lm", "-pthread"]);
    Ok(Recipe { compile, run: CommandLine::new(&program), linked_file: Some(program) })
}

/// Returns the main file, and the files with no `main` that must be linked with it.
fn sources_in_use<'a>(main: &'a Source, others: &'a [Source]) -> Vec<&'a Source<'a>> {
    let (other_programs, helpers): (Vec<_>, Vec<_>) =
        others.iter().partition(|other| other.has_main());
    let mut in_use = vec![main];
    for &helper in &helpers {
        let name = &helper.file.name;
        // A file that is included would be compiled twice.
        let is_included = main.imports(name) || helpers.iter().any(|user| user.imports(name));
        let is_beside = |program: &Source| program.file.name.parent() == name.parent();
        let is_of_another_program =
            !is_beside(main) && other_programs.iter().copied().any(is_beside);
        if !is_included && !is_of_another_program {
            in_use.push(helper);
        }
    }
    in_use
}
