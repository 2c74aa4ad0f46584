//! Every command in one table, from which a line is read, explained or corrected.

use super::step::{Step, without_yes};
use super::words::{Outcome, WIDTH};
use super::{activities, class_list, files, lesson, lists, people, replay, student};
use crate::dialogue::{nearest_word, split_word};
use crate::game::Kind;
use crate::hub::Hub;
use crate::room::When;
use crate::text::{fill, fold};
use anyhow::{bail, ensure};

/// What a command does. Each function is given the rest of the line.
#[derive(Clone, Copy)]
pub enum Effect {
    Receipt(fn(&Hub, &str) -> Outcome),
    /// It may lose something for good, so the line may end in `yes`.
    Step(fn(&Step<'_>, &str) -> Outcome),
    /// A step that touches the server's files, and so works only at its own terminal.
    FileStep(fn(&Step<'_>, &str) -> Outcome),
    WatchClass,
    WatchPlayer,
    Quit,
}

pub struct Command {
    /// The command's own words, then its arguments in capitals. Brackets mark what is optional.
    usage: &'static str,
    pub effect: Effect,
    meaning: &'static str,
}

/// A line that has been understood.
pub struct Request<'a> {
    pub command: &'static Command,
    /// What follows the command's own words, without the `yes` that confirms a step.
    pub argument: &'a str,
    pub is_confirmed: bool,
}

const fn command(
    usage: &'static str,
    run: fn(&Hub, &str) -> Outcome,
    meaning: &'static str,
) -> Command {
    Command { usage, effect: Effect::Receipt(run), meaning }
}

const fn step(
    usage: &'static str,
    run: fn(&Step<'_>, &str) -> Outcome,
    meaning: &'static str,
) -> Command {
    Command { usage, effect: Effect::Step(run), meaning }
}

const HELP: &str = "\
game GAME, next GAME                start everyone now; or as each one finishes
practice [SKILL], pair [GAME]       give everyone puzzles; or matches
tournament [3 rounds] [GAME]        add fresh for random positions, or bots
next round, end tournament, podium  skip the stragglers; end it; show it again
pause, unpause                      stop every game and clock; go on
lock, unlock                        allow only what you set; allow anything
close, open                         admit only those with a code; admit anyone
hints on|off, names on|off          allow hints; show real names
delay TIME, reveal, hide            the computer's pause; the tree's answer
say [TEXT]                          announce it; alone, take it down
class, watch class [120x35]         the board once; live, until Enter
status, students [WORD], stuck      what is set; who is here; who needs you
absent, removed, skills, standings  more lists
games, replay [NUMBER]              on the board; then step, back, replay off
show NAME, watch NAME               one player's game and results; live
rename NAME TEXT, remove NAME       one player; also merge GUEST STUDENT
add NAME, code NAME, new code NAME  one student; also delete NAME
roster FILE, export FILE            add a class list; save the marks
remove silent, clear guests [TIME]  those who never typed; a flood of guests
reset scores, reset learner         start again; also new lesson
help WORD, dismiss, quit            more on one; clear a warning; leave
A game is named as players name it: squares 21, chips 3 4 5, stones take=1,3,4.";

#[rustfmt::skip]
pub const COMMANDS: &[Command] = &[
    command("help [WORD]", |_, word| help(word), "Lists the commands, or explains one."),
    step("game GAME", |step, game| activities::set_game(step, game, When::Now), "Ends every game, and starts everyone on this one."),
    step("next GAME", |step, game| activities::set_game(step, game, When::Next), "Sets the game that each player gets once they have finished."),
    step("practice [SKILL]", activities::practice, "Gives everyone puzzles: of mirror, multiples, nimsum or misere, or of each in turn."),
    step("pair [GAME]", activities::pair, "Ends every game, and puts everyone into matches: of the room's game, unless you name one. The odd one out plays the computer."),
    step("tournament [N rounds] [GAME] [fresh] [bots]", activities::tournament, "Begins a tournament. With fresh each round has a random position, and with bots only bots play."),
    step("next round", |step, _| activities::next_round(step), "Begins the tournament's next round without waiting for the games that are still going on."),
    step("end tournament", |step, _| activities::end_tournament(step), "Ends it now, and puts its podium on the board."),
    command("podium", |hub, _| activities::podium(hub), "Puts the last tournament's podium back on the board."),
    command("pause", |hub, _| lesson::pause(hub, true), "Stops every game and clock. What players type is kept."),
    command("unpause", |hub, _| lesson::pause(hub, false), "Lets every game go on."),
    command("lock", |hub, _| lesson::lock(hub, true), "Refuses anything but the game or the practice that you have set."),
    command("unlock", |hub, _| lesson::lock(hub, false), "Lets players choose their game."),
    command("close", |hub, _| lesson::close(hub, true), "Admits only those who have a code."),
    command("open", |hub, _| lesson::close(hub, false), "Admits anyone, those who wait at the door too."),
    command("hints on", |hub, _| lesson::hints(hub, true), "Lets players ask for a winning move."),
    command("hints off", |hub, _| lesson::hints(hub, false), "Refuses hints."),
    command("names on", |hub, _| lesson::names(hub, true), "Shows real names to everyone, on the board too."),
    command("names off", |hub, _| lesson::names(hub, false), "Shows only generated names, such as brisk-otter."),
    command("delay TIME", lesson::delay, "Sets how long the computer thinks, such as 1s, 500ms or 0."),
    command("reveal", |hub, _| lesson::reveal(hub), "Shows the winning lines of the class's tree on the board."),
    command("hide", |hub, _| lesson::hide(hub), "Hides the tree's winning lines again."),
    command("say [TEXT]", lesson::say, "Shows a line to everyone, latecomers too. Alone, it takes the line down."),
    command("class", |hub, _| Ok(hub.print_board()), "Prints the board once."),
    Command { usage: "watch class [SIZE]", effect: Effect::WatchClass, meaning: "Keeps the board live until you press Enter. A size is columns by rows, such as 120x35." },
    command("status", |hub, _| lesson::status(hub), "Says what is set, who is waiting, and whether games are being saved."),
    command("students [WORD]", lists::students, "Lists everyone, in the order of the class list or else with the stuck first; or those whose name or id has that word in it. Real names are shown."),
    command("stuck", |hub, _| lists::stuck(hub), "Lists those who have stalled, keep throwing wins away, or keep missing a puzzle."),
    command("show NAME", student::show, "Shows one player's position, results, skills and recent games. NAME is a generated name, a real name or an id."),
    Command { usage: "watch NAME", effect: Effect::WatchPlayer, meaning: "Follows one player from game to game, until you press Enter." },
    command("absent", |hub, _| lists::absent(hub), "Lists the students on the roster who are not here."),
    command("removed", |hub, _| lists::removed(hub), "Lists those whom you have removed."),
    command("skills", |hub, _| lists::skills(hub), "Lists how far each player is in practice."),
    command("standings", |hub, _| lists::standings(hub), "Shows the tournament's table, and who is still playing."),
    command("games", |hub, _| replay::games(hub), "Lists the latest finished games, with their numbers."),
    command("replay [NUMBER]", replay::begin, "Puts a finished game on the board: the latest, unless you give its number."),
    command("step", |hub, _| replay::advance(hub, 1), "Shows the replay's next move. Enter then repeats it."),
    command("back", |hub, _| replay::advance(hub, -1), "Takes the replay back a move."),
    command("replay off", |hub, _| replay::end(hub), "Takes the replay off the board."),
    command("rename NAME TEXT", people::rename, "Gives a player a real name that they cannot change."),
    step("remove NAME", people::remove, "Ends a player's game, and takes them off the board. They can come back as someone new unless the room is closed."),
    step("merge GUEST STUDENT", people::merge, "Gives all that a guest has done to the student on the roster who they are."),
    command("add NAME [id=ID]", class_list::add, "Adds one student to the roster, and shows their code."),
    command("code NAME", class_list::code, "Shows a student's code."),
    step("new code NAME", class_list::new_code, "Replaces a student's code and shows the new one. It also lets a removed student back."),
    step("delete NAME", class_list::delete, "Takes a student who was added by mistake off the roster, and erases their results."),
    Command { usage: "roster FILE", effect: Effect::FileStep(files::roster), meaning: "Shows how a class list reads, and with yes adds its newcomers. After FILE, name=COLUMNS, id=COLUMN, sheet=SHEET, encoding=NAME and skip=first choose how. Only at the server's own terminal." },
    Command { usage: "export FILE", effect: Effect::FileStep(files::export), meaning: "Saves the marks as CSV, a row for each student or else for each player. Only at the server's own terminal." },
    step("remove silent", |step, _| people::remove_silent(step), "Disconnects every connection that has never typed."),
    step("clear guests [TIME]", people::clear_guests, "Removes every guest, or those who came in the last TIME, such as 5m, with their scores. It closes the room."),
    step("reset scores", |step, _| lesson::reset_scores(step), "Clears the tally, the leaders and the tree. The records keep every game."),
    step("reset learner", |step, _| lesson::reset_learner(step), "Makes the learner forget all that it has learned."),
    step("new lesson", |step, _| activities::new_lesson(step), "Starts the games, switches and scores again. Students and records stay."),
    command("dismiss", |hub, _| lesson::dismiss_warning(hub), "Clears the warning about games that were not saved."),
    Command { usage: "quit", effect: Effect::Quit, meaning: "Closes this connection. The class plays on." },
];

/// Words that a teacher may bring from the players' dialogue, and the command that each means.
const SYNONYMS: [(&str, &str); 7] = [
    ("?", "help"),
    ("exit", "quit"),
    ("resume", "unpause"),
    ("who", "students"),
    ("board", "class"),
    ("practise", "practice"),
    ("announce", "say"),
];

impl Command {
    pub fn words(&self) -> impl Iterator<Item = &'static str> {
        self.usage.split(' ').take_while(|word| word.starts_with(char::is_lowercase))
    }

    pub fn arguments(&self) -> impl Iterator<Item = &'static str> {
        self.usage.split(' ').skip(self.words().count())
    }

    /// The rest of a line that begins with this command's words.
    fn rest_of<'a>(&self, line: &'a str) -> Option<&'a str> {
        self.words().try_fold(line, |line, word| {
            let (typed, rest) = split_word(line);
            (plain_word(typed) == word).then_some(rest)
        })
    }

    /// Whether an empty line after it runs it again.
    pub fn is_repeated_by_enter(&self) -> bool {
        self.usage == "step"
    }

    fn takes(&self, rest: &str) -> bool {
        let required = self.arguments().take_while(|word| !word.starts_with('[')).count();
        let given = rest.split_whitespace().count();
        let takes_none = self.arguments().next().is_none();
        if takes_none { given == 0 } else { given >= required }
    }
}

/// The word folded, or the command for which it is a synonym.
fn plain_word(typed: &str) -> String {
    let word = fold(typed);
    let synonym = SYNONYMS.iter().find(|(synonym, _)| *synonym == word);
    synonym.map_or(&*word, |(_, command)| command).to_owned()
}

fn first_word(line: &str) -> String {
    let (word, _) = split_word(line);
    plain_word(word)
}

/// The command that a line begins with, and the rest of the line. The longest wins, so that
/// `next round` is not taken for a game called "round".
pub fn begun_by(line: &str) -> Option<(&'static Command, &str)> {
    let begun = COMMANDS.iter().filter_map(|command| Some((command, command.rest_of(line)?)));
    begun.max_by_key(|(command, _)| command.words().count())
}

/// Reads a line as a command and its argument.
pub fn find(line: &str) -> anyhow::Result<Request<'_>> {
    let line = line.trim();
    let Some((command, rest)) = begun_by(line) else { bail!(explain_unknown(line)) };
    let confirmed = match command.effect {
        Effect::Step(_) | Effect::FileStep(_) => without_yes(rest),
        _ => None,
    };
    let argument = confirmed.unwrap_or(rest);
    ensure!(command.takes(argument), "Type it like this: {}", command.usage);
    Ok(Request { command, argument, is_confirmed: confirmed.is_some() })
}

/// Nothing typed is quoted back, since it may be the token.
fn explain_unknown(line: &str) -> String {
    let word = first_word(line);
    if word == "yes" {
        return "To go on, type the whole command again with yes at its end.".to_owned();
    }
    if word == "teach" {
        return "You are the teacher already.".to_owned();
    }
    if Kind::named(&word).is_some() {
        return format!("To start everyone on it, type: game {word}");
    }
    let usages: Vec<_> = nearest(&word).iter().map(|command| command.usage).collect();
    if usages.is_empty() {
        "That is not a command. Type help for the list.".to_owned()
    } else {
        format!("That is not a command. Did you mean: {}", usages.join(", or "))
    }
}

/// The commands that begin with the known word nearest to this one, or else have it later.
fn nearest(typed: &str) -> Vec<&'static Command> {
    let known = nearest_word(typed, COMMANDS.iter().flat_map(Command::words));
    let Some(known) = known else { return Vec::new() };
    let begins_with_it = |command: &&Command| command.words().next() == Some(known);
    let beginning: Vec<_> = COMMANDS.iter().filter(begins_with_it).collect();
    if !beginning.is_empty() {
        return beginning;
    }
    COMMANDS.iter().filter(|command| command.words().any(|word| word == known)).collect()
}

fn help(word: &str) -> Outcome {
    let explain =
        |command: &Command| fill(&format!("{}: {}", command.usage, command.meaning), WIDTH, 2);
    let explained: Vec<_> = nearest(&first_word(word)).into_iter().map(explain).collect();
    Ok(if explained.is_empty() { HELP.to_owned() } else { explained.join("\n") })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn help_names_every_command_on_one_screen() {
        assert!(HELP.lines().count() < 23 && HELP.lines().all(|line| line.len() < 80));
        let spelled_out =
            HELP.replace("hints on|", "hints on, hints ").replace("names on|", "names on, names ");
        for command in COMMANDS {
            let words = command.words().collect::<Vec<_>>().join(" ");
            assert!(spelled_out.contains(&words), "{words}");
        }
    }

    #[test]
    fn a_wrong_line_is_told_the_right_one() {
        for (line, refusal) in [
            ("puase", "That is not a command. Did you mean: pause"),
            ("hints", "That is not a command. Did you mean: hints on, or hints off"),
            ("scores", "That is not a command. Did you mean: reset scores"),
            ("squares 21", "To start everyone on it, type: game squares"),
            ("pause brisk-otter", "Type it like this: pause"),
            ("rename brisk-otter", "Type it like this: rename NAME TEXT"),
            ("teach hunter2", "You are the teacher already."),
            ("hunter2", "That is not a command. Type help for the list."),
        ] {
            assert_eq!(find(line).err().unwrap().to_string(), refusal);
        }
    }

    #[test]
    fn only_a_step_is_confirmed_by_its_last_word() {
        for (line, argument, is_confirmed) in [
            ("clear guests 5m YES", "5m", true),
            ("new lesson yes", "", true),
            ("delete Ada Hayes", "Ada Hayes", false),
            ("say yes", "yes", false),
        ] {
            let request = find(line).unwrap();
            assert_eq!((request.argument, request.is_confirmed), (argument, is_confirmed));
        }
    }

    #[test]
    fn the_longest_command_wins_and_its_argument_is_kept_as_typed() {
        for (line, argument) in
            [("Next  Round", ""), ("next squares 21", "squares 21"), (" SAY Hi, Zoë! ", "Hi, Zoë!")]
        {
            assert_eq!(find(line).unwrap().argument, argument);
        }
    }
}
