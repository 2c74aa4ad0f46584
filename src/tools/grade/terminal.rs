//! Types into a program for one game, and keeps the screen.

use super::habits::Pauses;
use super::played::Note;
use super::reading::{ChipStyle, Notation, Page, Place, is_among, words};
use super::screen::{Printout, Then};
use futures::future::BoxFuture;
use std::io;

/// No more pauses than this are answered in a row.
const MAX_PAUSES: usize = 4;

/// What is being graded: a program that is run, or a server.
pub trait Subject: Sync {
    /// `seed` repeats the program's random numbers, where that can be done.
    fn link(&self, seed: usize) -> Box<dyn Link + '_>;
}

/// One player's way to the subject: a run of the program, or a connection to the server.
pub trait Link: Send {
    /// Types a line and waits for all that follows it. With no line, it begins a new game.
    fn type_line<'a>(&'a mut self, typed: Option<&'a str>) -> BoxFuture<'a, Printout>;

    /// An error is the grader's own trouble, such as a program that could not be started.
    fn leave<'a>(self: Box<Self>) -> BoxFuture<'a, io::Result<()>>
    where
        Self: 'a;
}

pub struct Terminal<'a> {
    link: Box<dyn Link + 'a>,
    notation: Notation,
    pauses: &'a Pauses,
    /// The game so far, with what was typed in `[[ ]]`.
    screen: String,
    lines_typed: usize,
    /// How the program draws its chips, once a page has shown that.
    pub chip_style: Option<ChipStyle>,
    /// What the report should say about the questions that were no part of the game.
    pub notes: Vec<Note>,
}

impl<'a> Terminal<'a> {
    pub fn new(link: Box<dyn Link + 'a>, notation: Notation, pauses: &'a Pauses) -> Self {
        Self {
            link,
            notation,
            pauses,
            screen: String::new(),
            lines_typed: 0,
            chip_style: None,
            notes: Vec::new(),
        }
    }

    pub async fn begin(&mut self) -> Page {
        let page = self.exchange(None, String::new()).await;
        self.skip_pauses(page).await
    }

    /// Answers one of the game's own questions, and gets past any pause that follows.
    pub async fn answer(&mut self, typed: &str) -> Page {
        let page = self.exchange(Some(typed), String::new()).await;
        self.skip_pauses(page).await
    }

    /// Answers a question that is no part of the game. The page that is returned begins with the
    /// text of the page that asked, so that nothing printed before the question is missed.
    pub async fn go_on(&mut self, page: &Page, typed: &str) -> Page {
        self.exchange(Some(typed), format!("{}\n", page.text)).await
    }

    /// Answers a question that comes before the game, and notes it for the report.
    pub async fn answer_before_game(&mut self, page: &Page, typed: &str) -> Page {
        self.note_answer(page, typed);
        let page = self.go_on(page, typed).await;
        self.skip_pauses(page).await
    }

    async fn skip_pauses(&mut self, mut page: Page) -> Page {
        for _ in 0..MAX_PAUSES {
            let Some(answer) = self.answer_to_pause(&page) else { break };
            self.note_answer(&page, answer);
            page = self.go_on(&page, answer).await;
        }
        page
    }

    /// Returns what to type, if the page ends with a question that only holds the game up.
    fn answer_to_pause(&self, page: &Page) -> Option<&'a str> {
        if !page.asks() {
            return None;
        }
        match self.pauses.get(&page.question) {
            Some(learnt) => Some(learnt),
            None if asks_for_enter(page) => Some(""),
            None => None,
        }
    }

    fn note_answer(&mut self, page: &Page, answer: &str) {
        let answer = if answer.is_empty() { "Enter".into() } else { format!("\"{answer}\"") };
        let remark = format!("The grader typed {answer} at a question that is no move");
        self.notes.push(Note::quoting(&remark, page.closing_quote()));
    }

    /// Ends the game, and returns its screen.
    pub async fn leave(self) -> io::Result<String> {
        self.link.leave().await?;
        Ok(self.screen)
    }

    async fn exchange(&mut self, typed: Option<&str>, earlier_text: String) -> Page {
        if let Some(typed) = typed {
            self.screen.push_str(&format!("[[{typed}]]\n"));
            self.lines_typed += 1;
        }
        let printout = self.link.type_line(typed).await;
        let shown = printout.shown();
        self.screen.push_str(&shown);
        let place = Place { lines_typed: self.lines_typed, screen_length: self.screen.len() };
        let is_silent = shown.trim().is_empty() && printout.then == Then::Asks;
        let text = earlier_text + &shown;
        let mut page = Page::new(text, printout.then, place, self.notation, &mut self.chip_style);
        // The question in the earlier text has been answered, and this one has no words.
        if is_silent {
            page.question.clear();
        }
        page
    }
}

/// Whether the page ends with words such as "Press Enter to go on". Learning finds most pauses, but
/// never sees one that comes only after a mistake.
fn asks_for_enter(page: &Page) -> bool {
    let words = words(page.lines.last().map_or("", String::as_str));
    let asks = |phrase: &[String]| {
        is_among(&phrase[0], "press hit")
            && is_among(&phrase[1], "enter return")
            && is_among(&phrase[2], "to and")
    };
    let says_more = |word: &String| is_among(word, "type number many or then");
    words.windows(3).any(asks) && !words.iter().any(says_more)
}
