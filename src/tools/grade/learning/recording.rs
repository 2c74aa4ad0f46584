//! A game that was played without being read, so that it can be judged under any reading.

use crate::tools::grade::habits::{Habits, Opening};
use crate::tools::grade::judge::GameJudge;
use crate::tools::grade::played::{Played, Round};
use crate::tools::grade::position::Play;
use crate::tools::grade::reading::{Clause, Page, Reading};
use crate::tools::grade::rulebook::Rulebook;

/// The game's own question comes again within this many pages.
const PAGES_TO_REPEAT: usize = 3;

pub struct Recording {
    pub opening: Opening,
    /// The answers that each question of the opening offered, and then those that `start` offers.
    pub offers: Vec<Vec<String>>,
    pub typed_size: Option<u16>,
    pub question_after_size: Option<String>,
    /// An answer of the opening only brought the same question again.
    pub has_refused_answer: bool,
    /// The page that follows the opening.
    pub start: Page,
    /// Each move that was typed, with the page that followed it.
    pub moves: Vec<(Play, Page)>,
    /// In chips, the question that followed the first choice of a pile.
    pub count_question: Option<String>,
    /// The program kept printing pages that it had printed before.
    pub is_stuck: bool,
    pub screen: String,
}

/// What the judge makes of a recording under one reading.
pub struct Replay<'a> {
    pub recording: &'a Recording,
    /// Its rounds correspond to the recording's pages, as far as the judge could follow them.
    pub game: Played,
}

/// A round that follows a person's move, with the page that it was read from.
pub struct ReadRound<'a> {
    /// The index of the round in its game. The first move is 1.
    pub index: usize,
    pub round: &'a Round,
    pub page: &'a Page,
}

impl Recording {
    pub fn pages(&self) -> impl Iterator<Item = &Page> {
        std::iter::once(&self.start).chain(self.moves.iter().map(|(_, page)| page))
    }

    pub fn is_costly(&self) -> bool {
        self.pages().any(|page| page.then.is_costly())
    }

    /// The game's own question is the one that comes again and again, while other things change.
    pub fn repeats_first_question(&self) -> bool {
        let mut next_pages = self.pages().skip(1).take(PAGES_TO_REPEAT);
        !self.is_stuck && next_pages.any(|page| page.asks() && page.question == self.start.question)
    }

    fn replay(&self, rulebook: &Rulebook, habits: &Habits) -> Replay<'_> {
        let mut judge = GameJudge::new(rulebook, habits);
        if judge.start(self.typed_size, &self.start).is_ok() {
            for (play, page) in &self.moves {
                if judge.legal_move(*play, page).is_err() {
                    break;
                }
            }
        }
        Replay { recording: self, game: judge.into_played() }
    }
}

impl Replay<'_> {
    pub fn rounds_after_start(&self) -> impl Iterator<Item = ReadRound<'_>> {
        let rounds = self.game.rounds.iter().zip(self.recording.pages()).enumerate();
        rounds.skip(1).map(|(index, (round, page))| ReadRound { index, round, page })
    }
}

/// Has the judge go over every recording, with nothing known of the program but this reading.
pub fn replay_all<'a>(
    rulebook: &Rulebook,
    reading: &Reading,
    recordings: &'a [Recording],
) -> Vec<Replay<'a>> {
    let habits = Habits { reading: reading.clone(), ..Habits::default() };
    recordings.iter().map(|recording| recording.replay(rulebook, &habits)).collect()
}

pub fn all_clauses(recordings: &[Recording]) -> impl Iterator<Item = &Clause> {
    recordings.iter().flat_map(Recording::pages).flat_map(|page| &page.clauses)
}

/// Whether this shape comes before any move, as the rules of the game and its size do.
pub fn comes_at_start(shape: &str, recordings: &[Recording]) -> bool {
    recordings.iter().flat_map(|it| &it.start.clauses).any(|clause| clause.shape == shape)
}
