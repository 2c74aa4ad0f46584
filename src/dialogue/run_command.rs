//! Carries out commands.

use super::input::{
    Command, as_plain, nearest_word, read_code, read_count, read_token, split_name,
};
use super::questions::restate;
use super::screen::{Overlay, Screen};
use super::session::Session;
use super::sync::{greet, show_position_again, tell_last_result};
use super::waiting::WaitingFor;
use crate::board::Size;
use crate::game::{Layout, Spec};
use crate::protocol::{
    ALL_COMMANDS, Client, CommandHelp, Content, FIRST_COMMANDS, Farewell, HintView, Info, Message,
    Problem, Review, Topic, sentences,
};
use crate::room::{
    NOT_IN_GAME, Name, Notice, PlayerAction, Puzzle, ROOM_CLOSED, Receipt, Refusal, ResumeCode,
    Room,
};
use crate::text::{fold, printable};

type Done = Result<(), Problem>;

pub fn run_command(session: &mut Session, command: Command<'_>) -> Done {
    if command.needs_server() && !session.has_other_players() {
        return Err(Problem::NeedsServer);
    }
    if session.is_waiting_for(WaitingFor::Code) && !command.runs_at_door() {
        return Err(Problem::NotNow(ROOM_CLOSED));
    }
    match command {
        Command::Quit => quit(session),
        Command::Bot => become_bot(session)?,
        Command::Resume(code) => resume(session, required(code, "resume CODE")?)?,
        Command::Code(code) => resume_as(session, code)?,
        Command::Teach(token) => offer_token(session, token)?,
        Command::Echo(echo) => session.say(&Message::Info(Info::Echo { echo })),
        Command::Class => session.say(&Message::Class { board: &session.player.hub.print_board() }),
        Command::WatchClass(size) => watch_class(session, size)?,
        Command::Help(word) => help(session, word),
        Command::Rules => show_rules(session)?,
        Command::Board => show_board(session)?,
        Command::Play(game) => session.act(PlayerAction::Start(as_plain(game).parse()?))?,
        Command::Practice("") => session.act(PlayerAction::Practise(None))?,
        Command::Practice(skill) => session.act(PlayerAction::Practise(Some(skill.parse()?)))?,
        Command::Progress => session.say(&Message::Progress(&session.read(Room::progress_of)?)),
        Command::Again => session.act(PlayerAction::Again)?,
        Command::Hint => hint(session)?,
        Command::Undo => session.act(PlayerAction::Undo)?,
        Command::Review => review(session)?,
        Command::Resign => resign(session)?,
        Command::Name(real_name) => give_name(session, real_name)?,
        Command::Match(game) => session.act(PlayerAction::SeekMatch(optional_game(game)?))?,
        Command::Challenge(words) => challenge(session, words)?,
        Command::Accept(from) => session.act(PlayerAction::Accept(challenger(from)?))?,
        Command::Decline(from) => decline(session, from)?,
        Command::Cancel => cancel(session)?,
        Command::Computer => session.act(PlayerAction::Computer)?,
        Command::Who(page) => list_players(session, page)?,
        Command::Watch(words) => watch(session, words)?,
        Command::Standings => show_standings(session)?,
        Command::SitOut(sits_out) => session.act(PlayerAction::SitOut(sits_out))?,
        Command::Scores => show_scores(session)?,
    }
    Ok(())
}

/// Leaves, which loses a match. Only a student can come back.
pub fn quit(session: &mut Session) {
    session.act_regardless(PlayerAction::Quit);
    // A person who leaves a game with the computer hears only the assignments' goodbye.
    if session.shown.screen.game().is_some_and(|own| own.game.is_match() || session.out.is_json()) {
        tell_last_result(session);
    }
    session.close(Farewell::Quit);
}

pub fn resume(session: &mut Session, typed: &str) -> Done {
    // Text that is no code stands for nobody's, so that the room gives whichever refusal fits.
    resume_as(session, read_code(typed).unwrap_or(ResumeCode::NOBODYS))
}

fn resume_as(session: &mut Session, code: ResumeCode) -> Done {
    session.act(PlayerAction::Resume(code))?;
    session.shown.screen.begin_return();
    Ok(())
}

fn offer_token(session: &mut Session, typed: &str) -> Done {
    if session.out.client == Client::Browser {
        return Err(Problem::NotNow(sentences::TEACH_NEEDS_TERMINAL));
    }
    if session.player.hub.teacher_token.is_none() {
        return Err(Problem::NotNow(sentences::NO_TOKEN));
    }
    session.offered_token = Some(read_token(typed).ok_or(Problem::MissingArgument("teach TOKEN"))?);
    Ok(())
}

fn become_bot(session: &mut Session) -> Done {
    if session.is_person {
        return Err(Problem::NotNow(sentences::PAGE_IS_NO_BOT));
    }
    session.act(PlayerAction::BecomeBot)?;
    session.out.switch_to_json();
    session.waiting.pile = None;
    // A program has not read what was said in text, so it is told again.
    greet(session, false);
    restate(session);
    if session.clock.is_paused() {
        session.say(&Message::News(&Notice::Paused));
    }
    Ok(())
}

fn give_name(session: &mut Session, real_name: &str) -> Done {
    session.act(PlayerAction::GiveName(real_name))?;
    let profile = session.profile()?;
    let may_have_code = profile.has_roster && !profile.is_student;
    let reply = Info::Name { who: profile.who, public: profile.name_is_public, may_have_code };
    session.say(&Message::Info(reply));
    Ok(())
}

fn help(session: &mut Session, word: &str) {
    // `help max=3` is help on `max`.
    let typed = fold(word.split_once('=').map_or(word, |(option, _)| option));
    if typed == "more" {
        return list_commands(session, ALL_COMMANDS);
    }
    let word = nearest_word(&typed, Topic::all().flat_map(|topic| topic.words.iter().copied()));
    match word.and_then(|word| Topic::all().find(|topic| topic.words.contains(&word))) {
        Some(Topic { words, meaning }) => {
            session.say(&Message::Info(Info::Word { word: words[0], meaning }));
        }
        None => list_commands(session, FIRST_COMMANDS),
    }
}

fn list_commands(session: &mut Session, commands: &[CommandHelp]) {
    let usable =
        commands.iter().filter(|command| session.has_other_players() || !command.needs_server);
    let commands = usable.copied().collect();
    session.say(&Message::Info(Info::Help { commands }));
}

fn show_rules(session: &mut Session) -> Done {
    let game = match session.shown.game_in_view() {
        Some(game) => game,
        None => session.profile()?.room_game,
    };
    session.say(&Message::Info(Info::Rules { game }));
    Ok(())
}

fn show_board(session: &mut Session) -> Done {
    if !session.is_waiting_for(WaitingFor::Watched) && session.shown.puzzle_asked().is_none() {
        let own = session.shown.open_game().ok_or(NOT_IN_GAME)?;
        if own.game.setup.kind.layout() == Layout::Line && own.cursor.moves == 0 {
            let squares = own.cursor.piles.largest();
            session.say(&Message::Info(Info::EmptyBoard { squares }));
        }
    }
    show_position_again(session);
    Ok(())
}

fn hint(session: &mut Session) -> Done {
    if let Some(Puzzle { setup, .. }) = session.shown.puzzle_asked() {
        session.act(PlayerAction::Hint)?;
        let go_first = setup.rules().mover_wins(&setup.start());
        let advice = if go_first { sentences::GO_FIRST } else { sentences::GO_SECOND };
        let hint = HintView::new(&setup, setup.start());
        session.say(&Message::Info(Info::Order { go_first, advice, hint, setup }));
        return Ok(());
    }
    let own = session.shown.open_game().ok_or(NOT_IN_GAME)?;
    session.act(PlayerAction::Hint)?;
    let hint = HintView::new(&own.game.setup, own.cursor.piles);
    own.tell(&session.player.hub, &mut session.out, Content::Hint(&hint));
    // The hint may name another pile than the one just chosen.
    session.waiting.pile = None;
    Ok(())
}

fn resign(session: &Session) -> Done {
    session.shown.open_game().ok_or(NOT_IN_GAME)?;
    session.act(PlayerAction::Resign)
}

fn review(session: &mut Session) -> Done {
    let finished = session.player.read(Room::finished_game_of);
    let profile = session.profile()?;
    match (&session.shown.screen, finished) {
        (Screen::Seated(own), Some(live)) if own.game.id == live.id && own.cursor.ended => {
            let hub = &session.player.hub;
            let view = own.perspective(hub);
            let review = Review::new(&live.game, &view, profile.hints, profile.locked);
            own.tell(hub, &mut session.out, Content::Review(&review));
            Ok(())
        }
        _ => Err(Problem::NotNow(sentences::NO_REVIEW)),
    }
}

fn challenge(session: &Session, words: &str) -> Done {
    let words = required(words, "challenge NAME, or challenge NAME GAME")?;
    let (rival, game) = find_player(session, words)?;
    session.act(PlayerAction::Challenge(rival, optional_game(game)?))
}

fn decline(session: &mut Session, from: &str) -> Done {
    if let Receipt::Player(name) = session.player.act(PlayerAction::Decline(challenger(from)?))? {
        session.say(&Message::Info(Info::Declined { name }));
    }
    Ok(())
}

fn cancel(session: &mut Session) -> Done {
    match session.act(PlayerAction::Cancel) {
        Ok(()) => session.say(&Message::Info(Info::Cancelled)),
        // The wait has just ended by itself, and the next sync will say so.
        Err(_) if session.shown.overlay.activity().is_some() => {
            session.shown.overlay = Overlay::None;
        }
        Err(problem) => return Err(problem),
    }
    Ok(())
}

fn watch(session: &Session, words: &str) -> Done {
    let (watched, _) = find_player(session, required(words, "watch NAME")?)?;
    session.act(PlayerAction::Watch(watched))
}

/// Shows the class's board live, until the next line.
fn watch_class(session: &mut Session, size: &str) -> Done {
    if session.out.is_json() {
        return Err(Problem::NotNow(sentences::BOARD_NEEDS_TERMINAL));
    }
    let size = if size.is_empty() { Size::default() } else { as_plain(size).parse()? };
    // The room is told first, so that the first frame does not count its own watcher.
    session.act(PlayerAction::WatchClass(true))?;
    let frames = session.player.hub.watch_board(size);
    let frames = frames.inspect_err(|_| session.act_regardless(PlayerAction::WatchClass(false)))?;
    session.shown.overlay = Overlay::Class(frames);
    Ok(())
}

fn list_players(session: &mut Session, page: &str) -> Done {
    let page = if page.is_empty() { Some(1) } else { read_count(&as_plain(page)) };
    let page = page.ok_or(Problem::MissingArgument("who, or who PAGE"))?;
    let list = session.player.hub.read(|room| room.player_list(page.into()));
    session.say(&Message::Who(list));
    Ok(())
}

fn show_standings(session: &mut Session) -> Done {
    let standings = session.player.read(Room::standings_for);
    session.say(&Message::Standings(standings.ok_or(Problem::NotNow(sentences::NO_STANDINGS))?));
    Ok(())
}

fn show_scores(session: &mut Session) -> Done {
    let scores = session.read(|room, name| Some(room.scores_for(name)))?;
    session.say(&Message::Scores(scores));
    Ok(())
}

/// The name that the words begin with, and the rest of them.
fn find_player<'a>(session: &Session, words: &'a str) -> Result<(Name, &'a str), Refusal> {
    split_name(words).ok_or_else(|| match session.shown.screen.game() {
        Some(own) if own.game.is_match() && !own.cursor.ended => Refusal::InMatch,
        _ => Refusal::NoSuchPlayer(printable(words)),
    })
}

fn required<'a>(argument: &'a str, usage: &'static str) -> Result<&'a str, Problem> {
    if argument.is_empty() { Err(Problem::MissingArgument(usage)) } else { Ok(argument) }
}

fn optional_game(typed: &str) -> Result<Option<Spec>, Problem> {
    if typed.is_empty() { Ok(None) } else { Ok(Some(as_plain(typed).parse()?)) }
}

/// With no name, the room takes the newest challenge.
fn challenger(typed: &str) -> Result<Option<Name>, Refusal> {
    if typed.is_empty() {
        return Ok(None);
    }
    let (name, _) = split_name(typed).ok_or(Refusal::NoChallenge)?;
    Ok(Some(name))
}
