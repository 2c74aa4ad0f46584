//! Tries each language on a program of nimd's own before grading, so that a tool that does not
//! work here stops the grading and does not fail the whole class.

use super::conditions::{Conditions, Tool};
use super::runner::Runner;
use super::screen::{Then, as_shown};
use super::terminal::Link;
use crate::tools::program::{Language, PrivateFolder, Work, WorkFile, clip};
use anyhow::{Context, bail};
use std::sync::Arc;

/// Fails if a tool is there and does not work, or if no language has its tool.
pub async fn try_tools(conditions: &Arc<Conditions>) -> anyhow::Result<()> {
    let mut missing = Vec::new();
    for language in conditions.languages() {
        match conditions.tool(Some(language)) {
            Ok(Tool::Command(_)) => {}
            Ok(_) => try_language(conditions, language).await?,
            Err(why) => missing.push(why),
        }
    }
    if !missing.is_empty() && missing.len() == conditions.languages().count() {
        bail!("{}", missing.join("; "));
    }
    Ok(())
}

async fn try_language(conditions: &Arc<Conditions>, language: Language) -> anyhow::Result<()> {
    let (name, text) = match language {
        Language::Python => ("trial.py", ""),
        Language::Java => ("Trial.java", "class Trial { public static void main(String[] a) {} }"),
        Language::C => ("trial.c", "#include <stdio.h>\nint main(void) { return 0; }\n"),
        Language::Cpp => ("trial.cpp", "#include <cstdio>\nint main() {}\n"),
    };
    let folder = PrivateFolder::new()?;
    let main = WorkFile { path: folder.path().join(name), name: name.into() };
    std::fs::write(&main.path, text)?;
    let runner =
        Runner::new(conditions.clone(), Arc::new(Work { files: vec![main.clone()] }), main);
    let mut link = runner.program_link(0);
    let printout = link.type_line(None).await;
    let place = || format!("cannot start an empty program, {name}; if need be, set TMPDIR");
    link.close().await.with_context(place)?;
    if printout.then == Then::Ends {
        return Ok(());
    }

    let what = printout.then.breakdown().unwrap_or_else(|| "asked a question".into());
    let shown: String =
        as_shown(&printout.output).lines().take(10).map(|it| clip(it) + "\n").collect();
    let confined =
        if conditions.is_confined() { " If it lacks a file, use --allow-read." } else { "" };
    bail!("an empty program, {name}, {what}\n{shown}Check --memory and --timeout.{confined}")
}
