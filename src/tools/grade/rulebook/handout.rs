//! The handout's own words and rules. They earn points of their own, and never decide a pass.

use super::phrases::{self, OF_CHIPS, OF_SQUARES};
use super::play::{Rulebook, Sizing, Topic};
use crate::assignment::{Assignment, Cue, Values};
use crate::game::{ChipRow, Side};
use crate::tools::grade::check::Check;
use crate::tools::grade::played::Round;
use crate::tools::grade::position::{Play, Position};
use crate::tools::grade::source_rules::SourceRules;
use crate::tools::grade::wording::{ANYTHING, HandoutLine, NOTHING_ADDED};

/// [`Rulebook::hints`] puts these where a sentence has the pile, the computer's count, the number
/// of the player to move, and the number of the computer's pile. No game has numbers so large.
pub const LEFT_HINT: u16 = 9001;
pub const COUNT_HINT: u16 = 9002;
pub const MOVER_HINT: u16 = 9003;
pub const PILE_HINT: u16 = 9004;

const CHIPS_RULES: SourceRules = SourceRules {
    names: &[
        "no function uses a variable that it was not passed",
        "initializeGame keeps its contract",
        "displayPiles keeps its contract",
        "getHumanMove keeps its contract",
        "updatePiles keeps its contract",
        "computerMove keeps its contract",
    ],
    script: concat!(include_str!("source/source.py"), include_str!("source/chips.py")),
};
const SQUARES_RULES: SourceRules = SourceRules {
    names: &["no loop", "a prologue at the top"],
    script: concat!(include_str!("source/source.py"), include_str!("source/squares.py")),
};

/// A step of a game at which the handout may say what is printed.
pub enum Occasion<'a> {
    AskingForSize,
    SizeRefused,
    PileChosen(i64),
    MoveRefused {
        check: Check,
        play: Play,
        position: &'a Position,
        mover: Side,
        /// In chips, the program asks again for the count alone.
        keeps_pile: bool,
    },
    Played(&'a Round),
}

impl Rulebook {
    /// The names of the handout's phrases, each of which is one item of wording.
    pub fn phrases(&self) -> Vec<&'static str> {
        match &self.topic {
            Topic::Chips => OF_CHIPS.iter().map(|phrase| phrase.name).collect(),
            Topic::Squares => OF_SQUARES.iter().map(|phrase| phrase.name).collect(),
            Topic::Stones(assignment) => {
                let mut names: Vec<_> = assignment.cues().map(Cue::in_words).collect();
                if assignment.has_whole_dialogue() {
                    names.push(NOTHING_ADDED.name);
                }
                names
            }
        }
    }

    /// The names of the handout's own rules that show on the screen.
    pub fn screen_rules(&self) -> &'static [&'static str] {
        match self.topic {
            Topic::Chips => &[phrases::GROUPS_OF_FIVE],
            _ => &[],
        }
    }

    pub fn source_rules(&self) -> Option<SourceRules> {
        match self.topic {
            Topic::Chips => Some(CHIPS_RULES),
            Topic::Squares => Some(SQUARES_RULES),
            Topic::Stones(_) => None,
        }
    }

    /// The handout's sentences that report play, with a hint in place of each number.
    pub fn hints(&self) -> Vec<String> {
        match &self.topic {
            Topic::Chips => vec![phrases::TAKES.with(&[&COUNT_HINT, &PILE_HINT]).text],
            Topic::Squares => vec![phrases::PLAYS.with(&[&COUNT_HINT]).text],
            Topic::Stones(assignment) => {
                let values = Values {
                    left: LEFT_HINT,
                    count: COUNT_HINT,
                    player: MOVER_HINT,
                    ..Values::default()
                };
                let cues = [Cue::Welcome, Cue::Position, Cue::Ask, Cue::ComputerMove];
                cues.into_iter().filter_map(|cue| assignment.text(cue, &values)).collect()
            }
        }
    }

    /// The handout's sentence for a win by that side, in a game that ended with this round.
    pub fn verdict(&self, winner: Side, last: &Round) -> Option<String> {
        match &self.topic {
            Topic::Chips => (winner == Side::Rival).then(|| phrases::GAME_OVER.line().text),
            Topic::Squares => Some([phrases::YOU_WIN, phrases::I_WIN][winner].line().text),
            Topic::Stones(assignment) => {
                let values = self.values(&last.after, last.last_count());
                let values = values.with_sides(last.to_move, Some(winner));
                assignment.text(assignment.cues_at(last.to_move, Some(winner))[0], &values)
            }
        }
    }

    /// What the handout prints on that occasion.
    pub fn lines_for(&self, occasion: &Occasion) -> Vec<HandoutLine> {
        match (&self.topic, occasion) {
            (Topic::Chips, _) => chips_lines(occasion),
            (Topic::Squares, Occasion::Played(round)) => squares_lines(round),
            (Topic::Squares, _) => vec![ANYTHING.line()],
            (Topic::Stones(assignment), _) => self.stones_lines(assignment, occasion),
        }
    }

    fn values(&self, position: &Position, count: i64) -> Values {
        let left = position.piles().largest();
        Values {
            left,
            count: count.try_into().unwrap_or(0),
            most: self.rules.most_from(left),
            ..Values::default()
        }
    }

    fn stones_lines(&self, assignment: &Assignment, occasion: &Occasion) -> Vec<HandoutLine> {
        match *occasion {
            Occasion::AskingForSize => {
                lines_of(assignment, &[Cue::Welcome, Cue::AskSize], Values::default())
            }
            Occasion::SizeRefused => {
                lines_of(assignment, &[Cue::BadSize, Cue::AskSize], Values::default())
            }
            Occasion::PileChosen(_) => Vec::new(),
            Occasion::MoveRefused { position, mover, .. } => {
                let values = self.values(position, 0).with_sides(mover, None);
                lines_of(assignment, &assignment.cues_to_refuse(), values)
            }
            Occasion::Played(round) => self.stones_round_lines(assignment, round),
        }
    }

    fn stones_round_lines(&self, assignment: &Assignment, round: &Round) -> Vec<HandoutLine> {
        let typed_count = round.play.map_or(0, |play| play.count);
        let middle = self.values(&round.middle, typed_count).with_sides(Side::Rival, None);
        let after = self.values(&round.after, round.last_count());
        let mut lines = Vec::new();
        // Where the size is asked for, the welcome has come before that question.
        if round.play.is_none() && self.sizing != Sizing::Asked {
            lines.extend(lines_of(assignment, &[Cue::Welcome], middle));
        }
        if round.reply.is_some() {
            lines.extend(lines_of(assignment, &[Cue::Position], middle));
            lines.extend(lines_of(assignment, &[Cue::ComputerMove], after));
        }
        let cues = assignment.cues_at(round.to_move, round.winner);
        lines.extend(lines_of(assignment, cues, after.with_sides(round.to_move, round.winner)));
        lines
    }
}

/// The file's sentences for those of these cues that it has.
fn lines_of(assignment: &Assignment, cues: &[Cue], values: Values) -> Vec<HandoutLine> {
    let line = |&cue: &Cue| Some(HandoutLine::new(cue.in_words(), assignment.text(cue, &values)?));
    cues.iter().filter_map(line).collect()
}

fn chips_lines(occasion: &Occasion) -> Vec<HandoutLine> {
    match *occasion {
        Occasion::AskingForSize => vec![phrases::WELCOME.line(), phrases::ASK_SIZE.line()],
        Occasion::SizeRefused => vec![ANYTHING.line()],
        Occasion::PileChosen(pile) => vec![phrases::ASK_COUNT.with(&[&pile])],
        Occasion::MoveRefused { check, play, keeps_pile, .. } => {
            let error = match check {
                Check::BadPile => phrases::BAD_PILE.with(&[&play.pile]),
                Check::TooMany => phrases::TOO_MANY.with(&[&play.pile]),
                _ if play.count == 0 => phrases::TOO_FEW.line(),
                _ => ANYTHING.line(),
            };
            let question = if keeps_pile { ANYTHING } else { phrases::ASK_PILE };
            vec![error, question.line()]
        }
        Occasion::Played(round) => {
            let mut lines = Vec::new();
            if let Some(reply) = round.reply {
                lines.push(phrases::LEGAL.line());
                lines.extend(piles_lines(&round.middle));
                lines.push(phrases::THINKING.line());
                lines.push(phrases::TAKES.with(&[&reply.count, &reply.pile]));
            }
            if round.winner.is_some() {
                lines.extend([phrases::GAME_OVER.line(), phrases::THANKS.line()]);
            } else {
                lines.extend(piles_lines(&round.after));
                lines.extend([phrases::YOUR_TURN.line(), phrases::ASK_PILE.line()]);
            }
            lines
        }
    }
}

fn piles_lines(position: &Position) -> Vec<HandoutLine> {
    let row = ChipRow::new('O');
    let draw = |(pile, held)| phrases::PILE.with(&[&pile, &row.draw(held)]);
    std::iter::once(phrases::HEADING.line()).chain(position.piles().numbered().map(draw)).collect()
}

fn squares_lines(round: &Round) -> Vec<HandoutLine> {
    if round.play.is_none() {
        return vec![phrases::ASK_MOVE.line()];
    }
    let mut lines = vec![phrases::BOARD.with(&[&round.middle])];
    if let Some(reply) = round.reply {
        let marks = "O".repeat(reply.count.clamp(0, 6) as usize);
        lines.extend([phrases::PLAYS.with(&[&marks]), phrases::BOARD.with(&[&round.after])]);
    }
    let verdicts = [phrases::YOU_WIN, phrases::I_WIN];
    lines.push(round.winner.map_or(phrases::ASK_NEXT, |winner| verdicts[winner]).line());
    lines
}
