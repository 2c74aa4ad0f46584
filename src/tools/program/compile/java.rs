//! Compiles a program in Java.

use super::{Compiler, OUTPUT, Recipe, as_argument, executable_name, remove_byte_order_mark};
use crate::tools::program::source::JavaDeclarations;
use crate::tools::program::{CommandLine, Source};
use anyhow::{Context, ensure};
use encoding_rs::WINDOWS_1252;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{fs, io};

/// Both `javac` and the program run with these. Every game starts Java anew, and that start is
/// nearly all of the time that grading takes.
const JAVA_OPTIONS: [&str; 6] = [
    // Of Java's two compilers to machine code, only the quick one runs.
    "-XX:TieredStopAtLevel=1",
    // The simplest collector and a small heap are the quickest to set up.
    "-XX:+UseSerialGC",
    "-Xms16m",
    // A confined program cannot write in `/tmp`.
    "-XX:-UsePerfData",
    "-Djava.io.tmpdir=.",
    // Before Java 18, the encoding depends on the system.
    "-Dfile.encoding=UTF-8",
];

/// With these, a method must be run 20 times as often before it is compiled to machine code, so
/// that the code of Java's own start is not. The first is for Java 8, which lacks the second.
const GAME_OPTIONS: [&str; 2] =
    ["-XX:+IgnoreUnrecognizedVMOptions", "-XX:CompileThresholdScaling=20"];

/// Asks Java where it is installed, since the `javac` on the `PATH` is often a script or a stub.
pub fn find_compiler() -> anyhow::Result<PathBuf> {
    let home = java_home().context("cannot run java; install a JDK, or put it on the PATH")?;
    // Java 8 runs from a folder within the JDK.
    let jdk = if home.ends_with("jre") { home.parent().unwrap_or(&home) } else { &home };
    let javac = jdk.join("bin").join(executable_name("javac"));
    ensure!(javac.is_file(), "the Java in {} has no compiler; install a JDK", home.display());
    Ok(javac)
}

fn java_home() -> Option<PathBuf> {
    let mut java = Command::new("java");
    java.args(["-XshowSettings:properties", "-version"]).stdin(Stdio::null());
    let output = java.output().ok()?;
    let settings = String::from_utf8_lossy(&output.stderr);
    let home = settings.lines().find_map(|line| line.trim().strip_prefix("java.home = "))?;
    Some(home.into())
}

pub fn recipe(
    compiler: &Compiler,
    main: &Source,
    others: &[Source],
    folder: &Path,
    memory_mib: u64,
) -> io::Result<Recipe> {
    let mut compile = CommandLine::new(&compiler.executable);
    compile.add(JAVA_OPTIONS.map(|option| format!("-J{option}")));
    compile.add(["-J-Xmx512m", "-encoding", "UTF-8", "-nowarn", "-proc:none"]);
    // Java's newer way of joining strings is slow to start.
    compile.add(["-XDstringConcat=inline"]);
    compile.add(["-cp", OUTPUT, "-d", OUTPUT]);
    for source in sources_in_use(main, others) {
        let name = rename_after_public_type(source, folder);
        save_as_utf8(&folder.join(&name))?;
        compile.add([as_argument(&name)]);
    }

    let mut run = CommandLine::new(&compiler.executable.with_file_name(executable_name("java")));
    run.add(JAVA_OPTIONS);
    run.add(GAME_OPTIONS);
    // The heap gets half of the memory. The rest is for Java's own code, classes and threads.
    run.add([format!("-Xmx{}m", memory_mib / 2)]);
    run.add(["-cp".into(), folder.join(OUTPUT)]);
    run.add([main_class(main)]);
    Ok(Recipe { compile, run, linked_file: None })
}

fn main_class(main: &Source) -> String {
    let JavaDeclarations { package, type_with_main, public_type, .. } = main.java_declarations();
    let stem = main.file.name.file_stem().unwrap_or_default().to_string_lossy();
    let class = type_with_main.or(public_type).unwrap_or_else(|| stem.into_owned());
    match package {
        Some(package) => format!("{package}.{class}"),
        None => class,
    }
}

/// Returns the main file, the files whose types it needs, and so on. The rest are left out, since
/// unit tests and old versions would not compile.
fn sources_in_use<'a>(main: &'a Source, others: &'a [Source]) -> Vec<&'a Source<'a>> {
    let mut in_use = vec![main];
    let mut declared = main.java_declarations().types;
    let mut next = 0;
    while let Some(&user) = in_use.get(next) {
        for other in others {
            let types = other.java_declarations().types;
            if types.iter().any(|name| !declared.contains(name) && user.has_word(name)) {
                declared.extend(types);
                in_use.push(other);
            }
        }
        next += 1;
    }
    in_use
}

/// javac insists that a file is named after its public class, and teachers rename files. Returns
/// the name that the file now has in `folder`.
fn rename_after_public_type(source: &Source, folder: &Path) -> PathBuf {
    let name = &source.file.name;
    let wanted = match source.java_declarations().public_type {
        Some(class) => name.with_file_name(format!("{class}.java")),
        None => name.with_extension("java"),
    };
    match fs::rename(folder.join(name), folder.join(&wanted)) {
        Ok(()) => wanted,
        // A class may have a name that no file can have, and then javac says so.
        Err(_) => name.clone(),
    }
}

/// Editors on Windows save with a byte-order mark or in a code page, and javac refuses both. If the
/// code page was not Windows-1252, only the accents in what the program prints come out wrong.
fn save_as_utf8(file: &Path) -> io::Result<()> {
    remove_byte_order_mark(file)?;
    let bytes = fs::read(file)?;
    if str::from_utf8(&bytes).is_err() {
        let (text, _has_errors) = WINDOWS_1252.decode_without_bom_handling(&bytes);
        fs::write(file, text.as_bytes())?;
    }
    Ok(())
}
