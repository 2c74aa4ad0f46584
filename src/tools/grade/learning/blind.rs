//! Plays a game without reading it, and records it so that it can be judged under any reading.

use crate::game::Side;
use crate::tools::grade::habits::{Answer, Habits, Opening, Pauses, text_of};
use crate::tools::grade::judge::GameJudge;
use crate::tools::grade::played::Played;
use crate::tools::grade::position::Play;
use crate::tools::grade::reading::{Notation, Page, offered_answers};
use crate::tools::grade::rulebook::{Rulebook, Sizing};
use crate::tools::grade::terminal::{Subject, Terminal};
use std::io;

const MAX_MOVES: usize = 60;
/// A program is stuck once this many replies in a row are ones that it has given before.
const MAX_REPEATS: usize = 5;
/// By this move, every question of the game itself has been asked.
const SETTLING_MOVES: usize = 4;
/// The seed of the games that try an opening. They take the least, which few programs get wrong.
pub const TRIAL_SEED: usize = 200_000;

pub struct Recording {
    pub opening: Opening,
    /// The answers that each question of the opening offered.
    pub offers: Vec<Vec<String>>,
    pub typed_size: Option<u16>,
    pub question_after_size: Option<String>,
    /// The page that follows the opening.
    pub start: Page,
    pub moves: Vec<(Play, Page)>,
    /// In chips, the question that followed the first choice of a pile.
    pub count_question: Option<String>,
    pub screen: String,
    pub is_stuck: bool,
    /// An answer of the opening only brought the same question again.
    pub has_refused_answer: bool,
}

/// Records games of one program.
pub struct Recorder<'a> {
    pub rulebook: &'a Rulebook,
    pub subject: &'a dyn Subject,
    pub pauses: &'a Pauses,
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
        let mut next_pages = self.pages().skip(1).take(3);
        !self.is_stuck && next_pages.any(|page| page.asks() && page.question == self.start.question)
    }

    /// What the judge makes of the game. Its rounds correspond to [`Self::pages`].
    pub fn replay(&self, rulebook: &Rulebook, habits: &Habits) -> Played {
        let mut judge = GameJudge::new(rulebook, habits);
        if judge.start(self.typed_size, &self.start).is_ok() {
            for (play, page) in &self.moves {
                if judge.legal_move(*play, page).is_err() {
                    break;
                }
            }
        }
        judge.into_played()
    }
}

/// Whether an answer only brought the same question again. Two names may be asked for in the same
/// words, and a bare prompt such as "> " could be for anything.
fn is_asked_again(asking: &Page, next: &Page) -> bool {
    let has_new_words = next.lines.iter().skip(asking.lines.len()).any(|line| line.len() > 2);
    has_new_words
        && next.question == asking.question
        && next.closing_quote() == asking.closing_quote()
        && !asking.question.contains("name")
}

/// Begins a game and answers its opening. The recording has no moves yet.
pub async fn open(
    rulebook: &Rulebook,
    terminal: &mut Terminal<'_>,
    opening: &Opening,
    size: u16,
) -> Recording {
    let mut page = terminal.begin().await;
    let mut offers = Vec::new();
    let mut typed_size = None;
    let mut question_after_size = None;
    let mut lines_answered = 0;
    let mut has_refused_answer = false;
    for index in 0..opening.len() {
        if !page.asks() {
            break;
        }
        offers.push(offered_answers(&page.lines[lines_answered.min(page.lines.len())..]));
        if let Some(text) = text_of(opening, index, !rulebook.has_computer()) {
            lines_answered = page.lines.len();
            let next = terminal.answer_before_game(&page, text).await;
            has_refused_answer |= is_asked_again(&page, &next);
            page = next;
        } else {
            lines_answered = 0;
            page = terminal.answer(&size.to_string()).await;
            typed_size = Some(size);
            question_after_size = Some(page.question.clone());
        }
    }
    offers.push(offered_answers(&page.lines[lines_answered.min(page.lines.len())..]));
    Recording {
        opening: opening.clone(),
        offers,
        typed_size,
        question_after_size,
        start: page,
        moves: Vec::new(),
        count_question: None,
        screen: String::new(),
        is_stuck: false,
        has_refused_answer,
    }
}

impl Recorder<'_> {
    pub async fn record(&self, opening: &Opening, seed: usize) -> io::Result<Recording> {
        let rulebook = self.rulebook;
        let mut terminal = Terminal::new(self.subject.link(seed), rulebook.notation(), self.pauses);
        let size = (rulebook.usual_size() + (seed % 4) as u16).min(*rulebook.sizes.end());
        let mut recording = open(rulebook, &mut terminal, opening, size).await;
        if rulebook.sizing != Sizing::Asked || opening.contains(&Answer::Size) {
            self.play(&mut terminal, &mut recording, seed).await;
        }
        recording.screen = terminal.leave().await?;
        Ok(recording)
    }

    async fn play(&self, terminal: &mut Terminal<'_>, recording: &mut Recording, seed: usize) {
        let mut chooser = Chooser::new(self.rulebook, recording.typed_size, seed);
        let mut is_asking = recording.start.asks();
        let mut repeats = 0;
        while is_asking && let Some(play) = chooser.choose(recording.moves.len()) {
            if self.rulebook.notation() == Notation::TwoPiles {
                let page = terminal.answer(&play.pile.to_string()).await;
                if !page.asks() {
                    return recording.moves.push((play, page));
                }
                recording.count_question.get_or_insert(page.question);
            }
            let page = terminal.answer(&self.rulebook.count_as_typed(play)).await;
            let is_repeat = recording.pages().any(|earlier| earlier.text == page.text);
            repeats = if is_repeat { repeats + 1 } else { 0 };
            recording.is_stuck = repeats == MAX_REPEATS;
            let is_new_question =
                recording.pages().all(|earlier| earlier.question != page.question);
            let has_left_game =
                is_new_question && page.offers_words() && recording.moves.len() >= SETTLING_MOVES;
            is_asking = page.asks() && !recording.is_stuck && !has_left_game;
            recording.moves.push((play, page));
        }
    }
}

/// Chooses moves that are legal whatever the program has done.
struct Chooser<'a> {
    rulebook: &'a Rulebook,
    /// The program has at least this many left, in each pile.
    floor: i64,
    /// `floor` is just what is left, so the game is over when no move fits it.
    is_known: bool,
    /// `None` to take the least.
    dice: Option<fastrand::Rng>,
    moves_allowed: usize,
}

impl<'a> Chooser<'a> {
    fn new(rulebook: &'a Rulebook, typed_size: Option<u16>, seed: usize) -> Self {
        let has_size = typed_size.is_some() || rulebook.sizing == Sizing::Fixed;
        let largest = typed_size.unwrap_or(*rulebook.sizes.end());
        let mut chooser = Self {
            rulebook,
            floor: typed_size.unwrap_or(*rulebook.sizes.start()).into(),
            is_known: rulebook.is_exact() || has_size && !rulebook.has_computer(),
            dice: (seed != TRIAL_SEED).then(|| fastrand::Rng::with_seed(seed as u64)),
            moves_allowed: MAX_MOVES.min(largest.into()),
        };
        if rulebook.starters.contains(&Side::Rival) {
            chooser.allow_for_computer();
        }
        if seed == TRIAL_SEED && rulebook.is_exact() {
            chooser.moves_allowed = SETTLING_MOVES;
        }
        chooser
    }

    fn plays(&self) -> Vec<Play> {
        if self.rulebook.notation() == Notation::Board {
            return self
                .rulebook
                .rules
                .takes(self.floor as u16)
                .map(|it| Play::taking(it.into()))
                .collect();
        }
        self.rulebook.plays(&self.rulebook.start(self.floor))
    }

    fn choose(&mut self, moves_made: usize) -> Option<Play> {
        let plays = self.plays();
        if moves_made >= self.moves_allowed || plays.is_empty() && self.is_known {
            return None;
        }
        let varied = self.dice.as_mut().and_then(|dice| dice.choice(plays));
        let play = varied.unwrap_or(Play::taking(self.rulebook.rules.take().least().into()));
        self.floor = (self.floor - play.count).max(0);
        // In chips the computer takes from the other pile, which then holds as many as this one.
        if self.rulebook.has_computer() && self.rulebook.notation() != Notation::TwoPiles {
            self.allow_for_computer();
        }
        Some(play)
    }

    fn allow_for_computer(&mut self) {
        let rules = self.rulebook.rules;
        let left = self.floor as u16;
        let most = rules.max_take().unwrap_or(rules.most_from(left));
        // The computer of squares fills one square, unless it can fill all that are left.
        let taken = if self.rulebook.is_exact() && left > most { 1 } else { most };
        self.floor = left.saturating_sub(taken).into();
    }
}
