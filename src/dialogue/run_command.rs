//! Carries out commands.

use super::input::{Command, as_plain, nearest_word, read_code, read_count, split_name};
use super::narrator::Narrator;
use super::{Dialogue, Overlay, Screen, WaitingFor};
use crate::game::{Layout, Spec};
use crate::protocol::{
    COMMANDS, Client, Event, HintView, Info, Message, Problem, Review, Topic, sentences,
};
use crate::room::{
    NOT_IN_GAME, Name, Notice, PlayerAction, Profile, Puzzle, Question, ROOM_CLOSED, Refusal,
    Reply, ResumeCode, Room,
};
use crate::text::{fold, printable};

impl Dialogue {
    pub(super) fn run_command(&mut self, command: Command<'_>) -> Result<(), Problem> {
        if command.needs_server() && !self.has_room() {
            return Err(Problem::NeedsServer);
        }
        match command {
            Command::Quit => self.quit(),
            Command::Bot => self.become_bot()?,
            Command::Resume(code) => self.resume(required(code, "resume CODE")?)?,
            Command::Teach(token) => self.offer_token(token)?,
            Command::Echo(echo) => self.say(&Message::Info(Info::Echo { echo })),
            // The board is public, and a projector may be connected after the room has closed.
            Command::Class => self.say(&Message::Class { board: &self.player.hub.print_board() }),
            Command::WatchClass(size) => self.watch_class(size)?,
            _ if self.is_waiting_for(WaitingFor::Code) => return Err(Problem::NotNow(ROOM_CLOSED)),
            Command::Help(word) => self.help(word),
            Command::Rules => self.say(&Message::Info(Info::Rules { game: self.game_in_view()? })),
            Command::Board => self.show_board()?,
            Command::Play(game) => self.act(PlayerAction::Start(as_plain(game).parse()?))?,
            Command::Practice(skill) => {
                let skill = (!skill.is_empty()).then(|| skill.parse()).transpose()?;
                self.act(PlayerAction::Practise(skill))?;
            }
            Command::Progress => self.say(&Message::Progress(&self.read(Room::progress_of)?)),
            Command::Again => self.act(PlayerAction::Again)?,
            Command::Hint => self.hint()?,
            Command::Undo => self.act(PlayerAction::Undo)?,
            Command::Review => self.review()?,
            Command::Resign => {
                self.open_game().map(drop).and_then(|()| self.act(PlayerAction::Resign))?
            }
            Command::Name(real_name) => self.give_name(real_name)?,
            Command::Match(game) => self.act(PlayerAction::SeekMatch(optional_game(game)?))?,
            Command::Challenge(words) => {
                let (rival, game) =
                    self.find(required(words, "challenge NAME, or challenge NAME GAME")?)?;
                self.act(PlayerAction::Challenge(rival, optional_game(game)?))?;
            }
            Command::Accept(from) => self.act(PlayerAction::Accept(challenger(from)?))?,
            Command::Decline(from) => {
                if let Reply::Player(name) =
                    self.player.act(PlayerAction::Decline(challenger(from)?))?
                {
                    self.say(&Message::Info(Info::Declined { name }));
                }
            }
            Command::Cancel => self.cancel()?,
            Command::Computer => self.act(PlayerAction::Computer)?,
            Command::Who(page) => {
                let page = if page.is_empty() { Some(1) } else { read_count(&as_plain(page)) };
                let page = page.ok_or(Problem::MissingArgument("who, or who PAGE"))?;
                self.say(&Message::Who(self.player.hub.read(|room| room.player_list(page.into()))));
            }
            Command::Watch(name) => {
                self.act(PlayerAction::Watch(self.find(required(name, "watch NAME")?)?.0))?;
            }
            Command::Standings => {
                let standings = self.player.read(Room::standings_for);
                self.say(&Message::Standings(
                    standings.ok_or(Problem::NotNow(sentences::NO_STANDINGS))?,
                ));
            }
            Command::SitOut(sits_out) => self.act(PlayerAction::SitOut(sits_out))?,
            Command::Scores => {
                self.say(&Message::Scores(self.read(|room, name| Some(room.scores_for(name)))?));
            }
        }
        Ok(())
    }

    pub(super) fn act(&self, action: PlayerAction<'_>) -> Result<(), Problem> {
        Ok(self.player.act(action).map(drop)?)
    }

    fn read<T>(&self, look: impl FnOnce(&Room, Name) -> Option<T>) -> Result<T, Problem> {
        Ok(self.player.read(look).ok_or(Refusal::Closing)?)
    }

    fn profile(&self) -> Result<Profile, Problem> {
        self.read(Room::profile_of)
    }

    pub(super) fn has_room(&self) -> bool {
        self.out.client != Client::Terminal
    }

    /// The name that the words begin with, and the rest of them.
    fn find<'a>(&self, words: &'a str) -> Result<(Name, &'a str), Refusal> {
        split_name(words).ok_or_else(|| match &self.screen {
            Screen::Seated(own) if own.game.is_match() && !own.cursor.ended => Refusal::InMatch,
            _ => Refusal::NoSuchPlayer(printable(words)),
        })
    }

    pub(super) fn resume(&mut self, typed: &str) -> Result<(), Problem> {
        // No player has this code, so the room gives whichever refusal fits.
        self.resume_as(read_code(typed).unwrap_or(ResumeCode::NOBODYS))
    }

    pub(super) fn resume_as(&mut self, code: ResumeCode) -> Result<(), Problem> {
        self.act(PlayerAction::Resume(code))?;
        self.screen = Screen::Returning;
        Ok(())
    }

    fn become_bot(&mut self) -> Result<(), Problem> {
        if self.is_person {
            return Err(Problem::NotNow(sentences::PAGE_IS_NO_BOT));
        }
        self.act(PlayerAction::BecomeBot)?;
        self.out.switch_to_json();
        self.waiting.pile = None;
        // A program has not read what was said in text, so it is told again.
        self.greet(false);
        self.restate();
        if self.clock.is_paused() {
            self.say(&Message::News(&Notice::Paused));
        }
        Ok(())
    }

    fn help(&mut self, word: &str) {
        let typed = fold(word.split('=').next().unwrap_or(word));
        let word = nearest_word(&typed, Topic::all().flat_map(|topic| topic.words.iter().copied()));
        match Topic::all().find(|topic| word.is_some_and(|word| topic.words.contains(&word))) {
            Some(Topic { words, meaning }) => {
                self.say(&Message::Info(Info::Word { word: words[0], meaning }))
            }
            None => {
                let usable =
                    COMMANDS.iter().filter(|command| self.has_room() || !command.needs_server);
                self.say(&Message::Info(Info::Help { commands: usable.copied().collect() }));
            }
        }
    }

    /// The game that the player's last screen was about.
    fn game_in_view(&self) -> Result<Spec, Problem> {
        let watched = self.overlay.watched_game();
        let offered = self.overlay.activity().and_then(|activity| activity.game());
        Ok(match (watched, offered, &self.screen) {
            (None, Some(game), _) => game.between_equals(),
            (Some(Narrator { game, .. }), ..) | (.., Screen::Seated(Narrator { game, .. })) => {
                if game.is_match() {
                    game.setup.between_equals()
                } else {
                    *game.setup
                }
            }
            (.., Screen::Asked(Question::Size(game))) => *game,
            (.., Screen::Asked(Question::Order(puzzle))) => *puzzle.setup,
            _ => self.profile()?.room_game,
        })
    }

    fn open_game(&self) -> Result<&Narrator, Problem> {
        match (&self.overlay, &self.screen) {
            (Overlay::None, Screen::Seated(own)) if !own.cursor.ended => Ok(own),
            _ => Err(NOT_IN_GAME.into()),
        }
    }

    fn puzzle_asked(&self) -> Option<Puzzle> {
        match (&self.overlay, &self.screen) {
            (Overlay::None, &Screen::Asked(Question::Order(puzzle))) => Some(puzzle),
            _ => None,
        }
    }

    fn show_board(&mut self) -> Result<(), Problem> {
        if !self.is_waiting_for(WaitingFor::Watched) && self.puzzle_asked().is_none() {
            let own = self.open_game()?;
            if own.game.setup.kind.layout() == Layout::Line && own.cursor.moves == 0 {
                let empty = own.cursor.piles.largest();
                self.say(&Message::Info(Info::EmptyBoard { squares: empty }));
            }
        }
        self.show_position_again();
        Ok(())
    }

    fn cancel(&mut self) -> Result<(), Problem> {
        match self.act(PlayerAction::Cancel) {
            Ok(()) => self.say(&Message::Info(Info::Cancelled)),
            // It has just ended by itself, and the next sync will say so.
            Err(_) if self.overlay.activity().is_some() => self.overlay = Overlay::None,
            Err(problem) => return Err(problem),
        }
        Ok(())
    }

    fn hint(&mut self) -> Result<(), Problem> {
        if let Some(Puzzle { setup, .. }) = self.puzzle_asked() {
            self.act(PlayerAction::Hint)?;
            let (go_first, hint) =
                (setup.rules().mover_wins(&setup.start()), HintView::new(&setup, setup.start()));
            let advice = if go_first { sentences::GO_FIRST } else { sentences::GO_SECOND };
            self.say(&Message::Info(Info::Order { go_first, advice, hint, setup }));
            return Ok(());
        }
        self.open_game()?;
        self.act(PlayerAction::Hint)?;
        if let Screen::Seated(own) = &self.screen {
            let hint = HintView::new(&own.game.setup, own.cursor.piles);
            own.tell(&self.player.hub, &mut self.out, Event::Hint(&hint));
        }
        // The hint may name another pile than the one just chosen.
        self.waiting.pile = None;
        Ok(())
    }

    fn review(&mut self) -> Result<(), Problem> {
        let (finished, profile) = (self.player.read(Room::finished_game_of), self.profile()?);
        match (&self.screen, finished) {
            (Screen::Seated(own), Some(live)) if own.game.id == live.id && own.cursor.ended => {
                let hub = &self.player.hub;
                let review =
                    Review::new(&live.game, &own.perspective(hub), profile.hints, profile.locked);
                own.tell(hub, &mut self.out, Event::Review(&review));
                Ok(())
            }
            _ => Err(Problem::NotNow(sentences::NO_REVIEW)),
        }
    }

    fn give_name(&mut self, real_name: &str) -> Result<(), Problem> {
        self.act(PlayerAction::GiveName(real_name))?;
        let Profile { who, name_is_public: public, .. } = self.profile()?;
        self.say(&Message::Info(Info::Name { who, public }));
        Ok(())
    }
}

fn required<'a>(argument: &'a str, usage: &'static str) -> Result<&'a str, Problem> {
    if argument.is_empty() { Err(Problem::MissingArgument(usage)) } else { Ok(argument) }
}

fn optional_game(typed: &str) -> Result<Option<Spec>, Problem> {
    Ok((!typed.is_empty()).then(|| as_plain(typed).parse()).transpose()?)
}

fn challenger(typed: &str) -> Result<Option<Name>, Refusal> {
    let named = (!typed.is_empty()).then(|| split_name(typed).ok_or(Refusal::NoChallenge));
    Ok(named.transpose()?.map(|(name, _)| name))
}
