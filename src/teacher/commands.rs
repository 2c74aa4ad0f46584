//! Every command in one table, from which a line is read, explained or corrected.

use super::{Outcome, activities, lesson, lists, people, replay};
use crate::dialogue::{nearest_word, split_word};
use crate::hub::Hub;
use crate::room::When;
use crate::text::{fill, fold};
use anyhow::{bail, ensure};

#[derive(Clone, Copy)]
pub enum Effect {
    /// The function is given the rest of the line.
    Reply(fn(&Hub, &str) -> Outcome),
    Watch,
    Quit,
}

struct Command {
    /// The command's own words, then its arguments in capitals. Brackets mark what is optional.
    usage: &'static str,
    effect: Effect,
    meaning: &'static str,
}

const fn command(
    usage: &'static str,
    run: fn(&Hub, &str) -> Outcome,
    meaning: &'static str,
) -> Command {
    Command { usage, effect: Effect::Reply(run), meaning }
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
delay TIME                          how long the computer thinks
reveal, hide                        the winning lines of the class's tree
say [TEXT]                          announce it; alone, take it down
class, watch class [120x35]         the board once; live, until Enter
status, students [WORD], stuck      what is set; who is here; who needs you
absent, removed, skills, standings  more lists
games, replay [NUMBER]              on the board; then step, back, replay off
rename NAME TEXT, remove NAME       one player
merge GUEST STUDENT, new code NAME  one on a class list; also delete NAME
remove silent, clear guests [TIME]  those who never typed; a flood of guests
reset scores, reset learner         start again; also new lesson
help WORD, dismiss, quit            more on one; clear a warning; leave

A game is named as players name it: squares 21, chips 3 4 5, stones take=1,3,4.";

#[rustfmt::skip]
const COMMANDS: &[Command] = &[
    command("help [WORD]", |_, word| help(word), "Lists the commands, or explains one."),
    command("game GAME", |hub, game| activities::set_game(hub, game, When::Now), "Ends every game, and starts everyone on this one."),
    command("next GAME", |hub, game| activities::set_game(hub, game, When::Next), "Sets the game that each player gets once they have finished."),
    command("practice [SKILL]", activities::practice, "Gives everyone puzzles: of mirror, multiples, nimsum or misere, or of each in turn."),
    command("pair [GAME]", activities::pair, "Ends every game, and puts everyone into matches: of the room's game, unless you name one. The odd one out plays the computer."),
    command("tournament [N rounds] [GAME] [fresh] [bots]", activities::tournament, "Begins a tournament. With fresh each round has a random position, and with bots only bots play."),
    command("next round", |hub, _| activities::next_round(hub), "Begins the tournament's next round without waiting for the games that are still going on."),
    command("end tournament", |hub, _| activities::end_tournament(hub), "Ends it now, and puts its podium on the board."),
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
    command("reveal", |hub, _| lesson::reveal(hub, true), "Shows the winning lines of the class's tree on the board."),
    command("hide", |hub, _| lesson::reveal(hub, false), "Hides the tree's winning lines again."),
    command("say [TEXT]", lesson::say, "Shows a line to everyone, latecomers too. Alone, it takes the line down."),
    command("class", |hub, _| Ok(hub.print_board()), "Prints the board once."),
    Command { usage: "watch class [SIZE]", effect: Effect::Watch, meaning: "Keeps the board live until you press Enter. A size is columns by rows, such as 120x35." },
    command("status", |hub, _| lesson::status(hub), "Says what is set, who is waiting, and whether games are being saved."),
    command("students [WORD]", lists::students, "Lists everyone with the stuck first, or those whose name or id has that word in it. Real names are shown."),
    command("stuck", |hub, _| lists::stuck(hub), "Lists those who have stalled, keep throwing wins away, or keep missing a puzzle."),
    command("absent", |hub, _| lists::absent(hub), "Lists the students on the roster who are not here."),
    command("removed", |hub, _| lists::removed(hub), "Lists those whom you have removed."),
    command("skills", |hub, _| lists::skills(hub), "Lists how far each player is in practice."),
    command("standings", |hub, _| lists::standings(hub), "Shows the tournament's table, and who is still playing."),
    command("games", |hub, _| replay::games(hub), "Lists the latest finished games, with their numbers."),
    command("replay [NUMBER]", replay::begin, "Puts a finished game on the board: the latest, unless you give its number."),
    command("step", |hub, _| replay::step(hub, 1), "Shows the replay's next move."),
    command("back", |hub, _| replay::step(hub, -1), "Takes the replay back a move."),
    command("replay off", |hub, _| replay::end(hub), "Takes the replay off the board."),
    command("rename NAME TEXT", people::rename, "Gives a player a real name that they cannot change. NAME is the generated one."),
    command("remove NAME", people::remove, "Ends a player's game, and takes them off the board. They can come back as someone new unless the room is closed."),
    command("merge GUEST STUDENT", people::merge, "Gives all that a guest has done to the student on the roster who they are."),
    command("new code NAME", people::new_code, "Replaces a student's code, which also lets a removed student back. nimd codes prints it."),
    command("delete NAME", people::delete, "Takes a student who was added by mistake off the roster."),
    command("remove silent", |hub, _| people::remove_silent(hub), "Disconnects every connection that has never typed."),
    command("clear guests [TIME]", people::clear_guests, "Removes every guest, or those who came in the last TIME, such as 5m, with their scores. It closes the room."),
    command("reset scores", |hub, _| lesson::reset_scores(hub), "Clears the tally, the leaders and the tree. The records keep every game."),
    command("reset learner", |hub, _| lesson::reset_learner(hub), "Makes the learner forget all that it has learned."),
    command("new lesson", |hub, _| activities::new_lesson(hub), "Starts the games, switches and scores again. Students and records stay."),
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
    fn words(&self) -> impl Iterator<Item = &'static str> {
        self.usage.split(' ').take_while(|word| word.starts_with(char::is_lowercase))
    }

    fn arguments(&self) -> impl Iterator<Item = &'static str> {
        self.usage.split(' ').skip(self.words().count())
    }

    /// The rest of a line that begins with this command's words.
    fn rest_of<'a>(&self, line: &'a str) -> Option<&'a str> {
        self.words().try_fold(line, |line, word| {
            let (typed, rest) = split_word(line);
            (plain_word(typed) == word).then_some(rest)
        })
    }

    fn takes(&self, rest: &str) -> bool {
        let required = self.arguments().take_while(|word| !word.starts_with('[')).count();
        let given = rest.split_whitespace().count();
        given >= required && (given == 0 || self.arguments().next().is_some())
    }
}

fn plain_word(typed: &str) -> String {
    let word = fold(typed);
    let synonym = SYNONYMS.iter().find(|(synonym, _)| *synonym == word);
    synonym.map_or(&*word, |(_, command)| command).to_owned()
}

/// The command that a line begins with, and its argument.
pub fn find(line: &str) -> anyhow::Result<(Effect, &str)> {
    let line = line.trim();
    let matching = COMMANDS.iter().filter_map(|command| Some((command, command.rest_of(line)?)));
    // The longest wins, so that `next round` is not taken for a game called "round".
    if let Some((command, rest)) = matching.max_by_key(|(command, _)| command.words().count()) {
        ensure!(command.takes(rest), "Type it like this: {}", command.usage);
        return Ok((command.effect, rest));
    }
    // Nothing typed is quoted back, since it may be the token.
    let word = plain_word(split_word(line).0);
    ensure!(word != "teach", "You are the teacher already.");
    ensure!(
        crate::game::Kind::named(&word).is_none(),
        "To start everyone on it, type: game {word}"
    );
    match nearest(&word).map(|command| command.usage).collect::<Vec<_>>()[..] {
        [] => bail!("That is not a command. Type help for the list."),
        ref usages => bail!("That is not a command. Did you mean: {}", usages.join(", or ")),
    }
}

/// The commands that begin with the known word nearest to this one, or else have it later.
fn nearest(typed: &str) -> impl Iterator<Item = &'static Command> {
    let known = nearest_word(typed, COMMANDS.iter().flat_map(Command::words));
    let is_first = COMMANDS.iter().any(|command| command.words().next() == known);
    COMMANDS.iter().filter(move |command| {
        command.words().take(if is_first { 1 } else { usize::MAX }).any(|word| Some(word) == known)
    })
}

fn help(word: &str) -> Outcome {
    let explain =
        |command: &Command| fill(&format!("{}: {}", command.usage, command.meaning), 79, 2);
    let explained: Vec<_> = nearest(&plain_word(split_word(word).0)).map(explain).collect();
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
    fn the_longest_command_wins_and_its_argument_is_kept_as_typed() {
        for (line, argument) in
            [("Next  Round", ""), ("next squares 21", "squares 21"), (" SAY Hi, Zoë! ", "Hi, Zoë!")]
        {
            assert_eq!(find(line).unwrap().1, argument);
        }
    }
}
