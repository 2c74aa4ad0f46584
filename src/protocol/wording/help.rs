//! Help, on everything or on one word, and the menu.

use serde::Serialize;
use std::fmt::{self, Formatter};

#[derive(Clone, Copy, Serialize)]
pub struct CommandHelp {
    usage: &'static str,
    meaning: &'static str,
    #[serde(skip)]
    pub needs_server: bool,
}

const fn alone(usage: &'static str, meaning: &'static str) -> CommandHelp {
    CommandHelp { usage, meaning, needs_server: false }
}

const fn with_others(usage: &'static str, meaning: &'static str) -> CommandHelp {
    CommandHelp { usage, meaning, needs_server: true }
}

/// What `help` lists. With its first and last lines, it must fit in ten.
pub const FIRST_COMMANDS: &[CommandHelp] = &[
    alone("rules, board", "the rules; the position again"),
    alone("hint, undo", "a winning move and why; take a move back"),
    alone("chips, squares", "the two classic games; or stones, with one pile"),
    alone("practice", "puzzles that teach you how to win"),
    with_others("match", "play another person"),
    with_others("name TEXT", "tell the teacher your real name"),
    alone("quit", "leave"),
    alone("help more", "all the commands"),
];

/// What `help more` lists. With its first and last lines and a prompt, it must fit in 24.
pub const ALL_COMMANDS: &[CommandHelp] = &[
    alone("practice, progress", "puzzles that teach you how to win; how far you are"),
    alone("chips, squares", "the two classic games"),
    alone("chips 3 4 5", "your own piles; or squares 21, or one pile: stones 20"),
    alone("help options", "max=3, take=1,3,4, misere, first=computer, level=easy"),
    alone("rules, board", "the rules; the position again"),
    alone("hint, undo", "a winning move and why; take a move back"),
    alone("resign, again", "give up this game; play once more"),
    alone("review", "after a game, see where it was decided"),
    alone("scores", "the leaders; in a tournament, standings"),
    with_others("match [GAME]", "play the next person who asks; cancel stops waiting"),
    with_others("challenge NAME", "play that person, who types accept or decline"),
    with_others("who, watch NAME", "see who is here; follow their game"),
    with_others("class, watch class", "the board of the whole class; the same, live"),
    with_others("name TEXT", "tell the teacher your real name"),
    with_others("resume CODE", "get your game back after being cut off"),
    with_others("bot, teach TOKEN", "switch to JSON, for programs; to the teacher's prompt"),
    alone("quit", "leave"),
];

pub(super) fn write_help(f: &mut Formatter<'_>, commands: &[CommandHelp]) -> fmt::Result {
    f.write_str("Type any of these at any prompt, or help WORD for more on one.\n")?;
    for CommandHelp { usage, meaning, .. } in commands {
        writeln!(f, "  {usage:<19} {meaning}")?;
    }
    f.write_str("At the pile prompt, 1 4 takes 4 chips from pile 1.")
}

/// What `help WORD` says. The first of its words is the usual one.
pub struct Topic {
    pub words: &'static [&'static str],
    pub meaning: &'static str,
}

impl Topic {
    pub fn all() -> impl Iterator<Item = Self> {
        TOPICS.iter().map(|&(words, meaning)| Self { words, meaning })
    }
}

#[rustfmt::skip]
const TOPICS: &[(&[&str], &str)] = &[
    (&["nim", "game", "games", "play"], "In Nim two players take turns to take from a pile, and whoever takes the last one wins. Type rules for the rules of your game."),
    (&["chips", "chip", "pile", "piles"], "In chips you take as many as you like from one pile, and whoever takes the last chip wins. chips asks for a size, chips 7 is two piles of 7, and chips 3 4 5 is those three piles."),
    (&["squares", "square"], "In squares you fill the next 1, 2 or 3 squares of a line, by typing X, XX or XXX, and whoever fills the last one wins. squares has six, and squares 21 has 21."),
    (&["stones", "stone", "sticks", "marbles"], "In stones there is one pile. You take 1, 2 or 3 a turn, and whoever takes the last stone wins. stones has 21, and stones 100 has 100. sticks, marbles and nim are the same game."),
    (&["move", "moves"], "In chips, type a pile's number and then how many, or both at once: 1 4 takes 4 chips from pile 1. In squares, type an X for each square, or how many. In stones, type how many."),
    (&["options", "option"], "Add any of these to a game, as in: chips 3 4 5 misere level=easy\n  max=3            take at most 3 in one move\n  take=1,3,4       take only these counts; take=half is up to half\n  misere           whoever takes the last one loses\n  first=computer   I go first\n  level=easy       I make mistakes; there are also medium and learner"),
    (&["misere"], "In a misere game, whoever takes the last one loses, so you try to leave it for the other player. Try: chips 3 4 5 misere"),
    (&["max"], "max=3 means that a move may take at most 3. Try: chips 10 12 max=3"),
    (&["take", "half"], "To take, type how many; in chips, the pile's number comes first. In stones and chips, take=1,3,4 allows only those counts, and take=half allows one, or up to half of the pile. Whoever cannot move loses. Try: stones 25 take=1,3,4"),
    (&["first"], "first=computer lets me go first. In a match, first=other lets the other player start. Try: chips 7 first=computer"),
    (&["level", "easy", "medium", "perfect"], "I play perfectly, unless you add level=easy (I miss 1 winning move in 2), level=medium (1 in 5) or level=learner. Try: chips 7 level=easy"),
    (&["learner"], "At level=learner I know nothing and play at random, but I never repeat a move that has lost me a game. Everyone here teaches the same learner. Try: squares 16 level=learner"),
    (&["practice", "practise", "puzzle", "skill", "skills", "progress"], "practice gives you a puzzle: choose who starts, and then beat me. Solve three in a row to master a skill and get a point. The skills are mirror, multiples, nimsum and misere, and practice nimsum chooses one. progress shows how far you are."),
    (&["mirror", "multiples", "nimsum", "binary"], "mirror, multiples and nimsum are three ideas that win at Nim. To find them out, type practice: each puzzle that you miss tells you a little more."),
    (&["rules"], "rules gives the rules of the game that you are in, and how to type a move."),
    (&["board", "show", "position"], "board shows the position again."),
    (&["hint", "hints"], "hint gives a winning move and the reason for it. That game then earns no point, even if you start it again."),
    (&["undo"], "undo takes back your last move against me, and my answer to it. That game then earns no point."),
    (&["resign"], "resign gives up the game, which counts as a loss."),
    (&["again", "rematch"], "again plays the last game once more. After a match it asks for a rematch, in which the other player starts."),
    (&["review", "slip", "slips"], "review lists the moves of the game that has just ended, and marks each slip: a move that threw away a win."),
    (&["scores", "score", "points", "point"], "scores shows the leaders. You get a point for beating me at the room's game without help, one for each person whom you beat in a match, and one for each skill that you master in practice."),
    (&["match", "cancel", "computer"], "match plays the next person who types match, and match squares 21 asks for that game. While you wait, cancel stops waiting and computer plays me instead."),
    (&["challenge", "accept", "decline"], "challenge brisk-otter asks that player for a match, and you can add a game after the name. They type accept or decline. Type who to see the names."),
    (&["standings", "tournament", "sit", "join"], "In each round of a tournament you play one opponent twice, and each of you starts once. A win is a point, and so is a bye. standings shows the table. sit out takes you out of the rounds, and join brings you back."),
    (&["who"], "who lists the players who are here. In a full room, who 2 is the next page."),
    (&["watch"], "watch brisk-otter follows that player's game, until it ends or you press Enter. watch class shows everyone."),
    (&["class", "projector"], "class shows the board: the live games, the score and the leaders. watch class keeps it up to date until you press Enter, and watch class 120x35 fills a screen of that many columns and rows."),
    (&["name"], "name Ada Lovelace tells the teacher who you are. Others see only your generated name, such as brisk-otter, unless the teacher shows real names."),
    (&["resume", "code"], "If you are cut off, connect again and type your code at any prompt. It was on your first screen, or is on the slip from your teacher."),
    (&["bot", "echo"], "bot switches to one JSON object a line, for a program that plays. echo TEXT answers with TEXT, once every line before it has been dealt with."),
    (&["teach", "teacher", "token"], "teach TOKEN turns this connection into the teacher's prompt, and ends its game. The token is the one that nimd was started with, or is in the file that it named."),
    (&["quit", "exit"], "quit leaves. During a match, that is a loss."),
];

#[derive(Clone, Copy, Serialize)]
pub struct MenuItem {
    /// `quit` has no number, because a number may be a move typed just after the game ended.
    pub number: Option<u16>,
    pub command: &'static str,
    meaning: &'static str,
}

const fn numbered(number: u16, command: &'static str, meaning: &'static str) -> MenuItem {
    MenuItem { number: Some(number), command, meaning }
}

/// The menu after a game.
pub const MENU: &[MenuItem] = &[
    numbered(1, "again", "play again (or yes)"),
    numbered(2, "review", "see where that game was decided"),
    numbered(3, "chips 3 4 5", "three piles, and you can win"),
    numbered(4, "squares", "six squares in a line"),
    numbered(5, "practice", "puzzles that teach you how to win"),
    numbered(6, "match", "play another person"),
    MenuItem { number: None, command: "quit", meaning: "leave (or no)" },
];

/// After a puzzle the menu is short, so that what the puzzle taught stays on the screen.
pub const PUZZLE_MENU: &[MenuItem] = &[numbered(1, "again", "the next puzzle (or yes)")];

/// In a tournament the next round chooses the opponent, so this offers only ways to wait for it.
pub const TOURNAMENT_MENU: &[MenuItem] = &[
    numbered(1, "again", "play me while you wait"),
    MenuItem { number: None, command: "standings", meaning: "the table, and who is still playing" },
];

pub(super) fn write_menu(f: &mut Formatter<'_>, choices: &[MenuItem]) -> fmt::Result {
    if !choices.is_empty() {
        f.write_str("\nWhat next? Type a number or a command.\n")?;
    }
    for MenuItem { number, command, meaning } in choices {
        match number {
            Some(number) => writeln!(f, "  {number}  {command:<12} {meaning}"),
            None => writeln!(f, "     {command:<12} {meaning}"),
        }?;
    }
    f.write_str("nimd> ")
}
