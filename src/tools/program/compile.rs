//! Finds the compilers of Java, C and C++, and makes the command lines that compile a student's
//! files together and run the result.

use super::command_line::find_program;
use super::source::Declarations;
use super::{CommandLine, Language, Source, Work, WorkFile, is_header};
use anyhow::{Context, ensure};
use encoding_rs::{Encoding, WINDOWS_1252};
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{fs, io};

/// Where the compiler's output goes. Hidden files are no part of anyone's work, so it is free.
const OUTPUT: &str = ".compiled";

/// These make Java start sooner, and keep it from writing in `/tmp`.
const JAVA_OPTIONS: [&str; 6] = [
    "-XX:TieredStopAtLevel=1",
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-Xms16m",
    "-Djava.io.tmpdir=.",
    "-Dfile.encoding=UTF-8",
];

/// A `void main`, which older textbooks teach, leaves a status that means nothing.
const AROUND_VOID_MAIN: &str = "#undef main\nvoid void_main(int, char **);\n\
    int main(int count, char **words) { void_main(count, words); return 0; }\n";

#[derive(Clone, Debug)]
pub struct Compiler {
    language: Language,
    executable: PathBuf,
}

/// How one program is compiled, and then run.
pub struct Recipe {
    /// To be run in the folder that the recipe was made for.
    pub compile: CommandLine,
    run: CommandLine,
}

impl Recipe {
    /// Returns the command that runs the program, once it has been compiled in `folder`.
    pub fn finish(self, folder: &Path) -> io::Result<CommandLine> {
        // A confined linker cannot change a file's mode, so its output cannot yet be run.
        #[cfg(unix)]
        if self.run.program().starts_with(folder) {
            let mode = std::os::unix::fs::PermissionsExt::from_mode(0o700);
            fs::set_permissions(self.run.program(), mode)?;
        }
        #[cfg(not(unix))]
        let _ = folder;
        Ok(self.run)
    }
}

impl Compiler {
    pub fn find(language: Language) -> anyhow::Result<Self> {
        let executable = match language {
            Language::Java => find_javac()?,
            Language::Cpp => find_any(["c++", "g++", "clang++"])?,
            _ => find_any(["cc", "gcc", "clang"])?,
        };
        Ok(Self { language, executable })
    }

    pub fn executable(&self) -> &Path {
        &self.executable
    }

    /// Readies `folder`, which is a copy of `work`, for compiling the program that starts in `main`.
    pub fn recipe(
        &self,
        work: &Work,
        main: &WorkFile,
        folder: &Path,
        memory_mib: u64,
    ) -> io::Result<Recipe> {
        fs::create_dir(folder.join(OUTPUT))?;
        let is_other_source = |file: &&WorkFile| {
            file.name != main.name && Language::of(&file.name) == Some(self.language)
        };
        let mut others: Vec<_> = work.files.iter().filter(is_other_source).collect();
        // Of two versions of one file, the one that is beside the main file comes first.
        others.sort_by_key(|file| file.name.parent() != main.name.parent());
        let others = others.into_iter().map(Source::read).collect();
        match self.language {
            Language::Java => self.java_recipe(Source::read(main), others, folder, memory_mib),
            _ => self.c_recipe(work, &Source::read(main), &others, folder),
        }
    }

    fn java_recipe(
        &self,
        main: Source,
        others: Vec<Source>,
        folder: &Path,
        memory_mib: u64,
    ) -> io::Result<Recipe> {
        let mut compile = CommandLine::new(&self.executable);
        compile.add(JAVA_OPTIONS.map(|option| format!("-J{option}")));
        compile.add(["-J-Xmx512m", "-encoding", "UTF-8", "-nowarn", "-proc:none"]);
        // Java's newer way of joining strings is slow to start, and every game starts anew.
        compile.add(["-XDstringConcat=inline"]);
        compile.add(["-cp", OUTPUT, "-d", OUTPUT]);
        let class = main_class(&main);
        for source in java_sources_in_use(main, others) {
            let name = name_after_public_type(&source, folder);
            save_as_utf8(&folder.join(&name), Some(WINDOWS_1252))?;
            compile.add([as_argument(&name)]);
        }

        let mut run = CommandLine::new(&self.executable.with_file_name(executable_name("java")));
        run.add(JAVA_OPTIONS);
        // The other half is for Java's own code, classes and threads.
        run.add([format!("-Xmx{}m", memory_mib / 2), "-cp".into()]);
        run.add([folder.join(OUTPUT).into(), OsString::from(class)]);
        Ok(Recipe { compile, run })
    }

    fn c_recipe(
        &self,
        work: &Work,
        main: &Source,
        others: &[Source],
        folder: &Path,
    ) -> io::Result<Recipe> {
        let program = folder.join(OUTPUT).join(executable_name("program"));
        let mut compile = CommandLine::new(&self.executable);
        compile.add(["-w", "-o"]);
        compile.add([&program]);
        let headers = work.files.iter().filter(|file| is_header(&file.name));
        let header_folders: BTreeSet<_> = headers.clone().map(|it| it.name.parent()).collect();
        for header_folder in header_folders.into_iter().flatten() {
            compile.add(["-I".into(), as_argument(header_folder)]);
        }
        for header in headers {
            save_as_utf8(&folder.join(&header.name), None)?;
        }
        for source in c_sources_in_use(main, others) {
            save_as_utf8(&folder.join(&source.file.name), None)?;
            // The language is named, since the compiler would take `.C` or `.CPP` for another.
            compile.add(["-x", if self.language == Language::C { "c" } else { "c++" }]);
            compile.add([as_argument(&source.file.name)]);
        }
        if self.language == Language::C && main.has_void_main() {
            let start = folder.join(OUTPUT).join("start.c");
            fs::write(&start, AROUND_VOID_MAIN)?;
            compile.add(["-Dmain=void_main".into(), start]);
        }
        compile.add(["-lm", "-pthread"]);
        Ok(Recipe { compile, run: CommandLine::new(&program) })
    }
}

fn find_any(names: [&str; 3]) -> anyhow::Result<PathBuf> {
    let found = names.into_iter().find_map(find_program);
    let found = found.with_context(|| format!("cannot run {}; install gcc or clang", names[0]))?;
    Ok(std::path::absolute(found)?)
}

/// Java is asked where it is, since the name on the path is often a script or a stub.
fn find_javac() -> anyhow::Result<PathBuf> {
    let mut java = Command::new("java");
    java.args(["-XshowSettings:properties", "-version"]).stdin(Stdio::null());
    let told = java.output().map(|told| told.stderr).unwrap_or_default();
    let told = String::from_utf8_lossy(&told);
    let home = told.lines().find_map(|line| line.trim().strip_prefix("java.home = "));
    let home = Path::new(home.context("cannot run java; install a JDK, or put it on the PATH")?);
    // Java 8 runs from a folder within the JDK.
    let jdk = if home.ends_with("jre") { home.parent().unwrap_or(home) } else { home };
    let javac = jdk.join("bin").join(executable_name("javac"));
    ensure!(javac.is_file(), "the Java in {} has no compiler; install a JDK", home.display());
    Ok(javac)
}

fn executable_name(stem: &str) -> String {
    format!("{stem}{}", std::env::consts::EXE_SUFFIX)
}

/// A student's file may have a name that a compiler would take for an option.
fn as_argument(name: &Path) -> PathBuf {
    Path::new(".").join(name)
}

fn main_class(main: &Source) -> String {
    let Declarations { package, type_with_main, public_type, .. } = main.java_declarations();
    let stem = main.file.name.file_stem().unwrap_or_default().to_string_lossy();
    let class = type_with_main.or(public_type).unwrap_or_else(|| stem.into_owned());
    package.map_or(class.clone(), |package| format!("{package}.{class}"))
}

/// The main file and those whose types it needs. Unit tests and old versions would not compile.
fn java_sources_in_use<'a>(main: Source<'a>, mut others: Vec<Source<'a>>) -> Vec<Source<'a>> {
    let mut declared = main.java_declarations().types;
    let mut in_use = vec![main];
    let mut next = 0;
    while let Some(user) = in_use.get(next) {
        let words = user.words();
        let needed: Vec<_> = others
            .extract_if(.., |other| {
                let types = other.java_declarations().types;
                let is_wanted = |name: &String| words.contains(&**name) && !declared.contains(name);
                let is_needed = types.iter().any(is_wanted);
                if is_needed {
                    declared.extend(types);
                }
                is_needed
            })
            .collect();
        in_use.extend(needed);
        next += 1;
    }
    in_use
}

/// The main file, and each other that is neither a program, nor included, nor another program's.
fn c_sources_in_use<'a>(main: &'a Source, others: &'a [Source]) -> Vec<&'a Source<'a>> {
    let is_included = |source: &Source| {
        let helpers = others.iter().filter(|other| !other.has_main());
        helpers.chain([main]).any(|user| user.imports(&source.file.name))
    };
    let is_of_another_program = |source: &Source| {
        let home = source.file.name.parent();
        let is_beside = |other: &Source| other.has_main() && other.file.name.parent() == home;
        home != main.file.name.parent() && others.iter().any(is_beside)
    };
    let is_part = |it: &&Source| !it.has_main() && !is_included(it) && !is_of_another_program(it);
    [main].into_iter().chain(others.iter().filter(is_part)).collect()
}

/// javac insists that a file is named after its public class, and teachers rename files.
fn name_after_public_type(source: &Source, folder: &Path) -> PathBuf {
    let name = &source.file.name;
    let class = source.java_declarations().public_type;
    let wanted = match class {
        Some(class) => name.with_file_name(format!("{class}.java")),
        None => name.with_extension("java"),
    };
    // A class may have a name that no file can have, and then javac says so.
    let is_renamed = fs::rename(folder.join(name), folder.join(&wanted)).is_ok();
    if is_renamed { wanted } else { name.clone() }
}

/// Editors on Windows save with a byte-order mark or in a code page, which compilers refuse.
/// A wrong guess at the code page changes only the accents in what the program prints.
fn save_as_utf8(file: &Path, code_page: Option<&'static Encoding>) -> io::Result<()> {
    let bytes = fs::read(file)?;
    let encoding = match Encoding::for_bom(&bytes) {
        Some((marked, _)) => Some(marked),
        None if str::from_utf8(&bytes).is_ok() => None,
        None => code_page,
    };
    encoding.map_or(Ok(()), |encoding| fs::write(file, &*encoding.decode(&bytes).0))
}
