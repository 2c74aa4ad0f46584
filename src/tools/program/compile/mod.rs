//! Finds the compilers of Java, C and C++, and makes the command lines that compile a student's
//! files together and run the result.

mod c;
mod java;

use super::{CommandLine, Language, Source, Work, WorkFile};
use encoding_rs::Encoding;
use std::path::{Path, PathBuf};
use std::{fs, io};

/// The folder for the compiler's output. No student's file has this name, since hidden files are
/// left out of every copy.
const OUTPUT: &str = ".compiled";

#[derive(Clone, Debug)]
pub struct Compiler {
    language: Language,
    executable: PathBuf,
}

/// How one program is compiled, and then run.
pub struct Recipe {
    /// This must be run in the folder that the recipe was made for.
    pub compile: CommandLine,
    run: CommandLine,
    /// The executable that the compiler makes. Java's makes none.
    #[cfg_attr(not(unix), expect(dead_code, reason = "only Unix has modes"))]
    linked_file: Option<PathBuf>,
}

impl Recipe {
    /// Returns the command that runs the program, once it has been compiled.
    pub fn finish(self) -> io::Result<CommandLine> {
        // A confined linker cannot change a file's mode, so its output cannot yet be run.
        #[cfg(unix)]
        if let Some(file) = self.linked_file {
            fs::set_permissions(file, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
        }
        Ok(self.run)
    }
}

impl Compiler {
    pub fn find(language: Language) -> anyhow::Result<Self> {
        let executable = match language {
            Language::Java => java::find_compiler()?,
            _ => c::find_compiler(language)?,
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
        let others = self.other_sources(work, main);
        let main = Source::read(main);
        match self.language {
            Language::Java => java::recipe(self, &main, &others, folder, memory_mib),
            _ => c::recipe(self, work, &main, &others, folder),
        }
    }

    /// Reads every file of the work that is in this language, except the main one.
    fn other_sources<'a>(&self, work: &'a Work, main: &WorkFile) -> Vec<Source<'a>> {
        let mut others = Vec::new();
        for file in &work.files {
            if file.name != main.name && Language::of(&file.name) == Some(self.language) {
                others.push(Source::read(file));
            }
        }
        // Of two versions of one file, the one that is beside the main file comes first.
        others.sort_by_key(|other| other.file.name.parent() != main.name.parent());
        others
    }
}

fn executable_name(stem: &str) -> String {
    format!("{stem}{}", std::env::consts::EXE_SUFFIX)
}

/// Puts `./` before a student's file, whose name a compiler might otherwise take for an option.
fn as_argument(name: &Path) -> PathBuf {
    Path::new(".").join(name)
}

/// Rewrites a file as plain UTF-8 if it has a byte-order mark, which compilers refuse.
fn remove_byte_order_mark(file: &Path) -> io::Result<()> {
    let bytes = fs::read(file)?;
    if let Some((encoding, _length_of_mark)) = Encoding::for_bom(&bytes) {
        let (text, _has_errors) = encoding.decode_with_bom_removal(&bytes);
        fs::write(file, text.as_bytes())?;
    }
    Ok(())
}
