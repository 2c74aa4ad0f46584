//! Carries out commands.

use super::answer::read_count;
use super::command::{Command, split_word};
use super::follower::Follower;
use super::message::{Event, Info, Message, Review};
use super::problem::{Problem, ROOM_CLOSED};
use super::{Client, Dialogue, Stage, Wait};
use crate::game::{Hint, Spec};
use crate::room::Refusal;

impl Dialogue {
    pub(super) fn obey(&mut self, command: Command<'_>) -> Result<(), Problem> {
        let has_room = self.screen.client != Client::Terminal;
        if command.needs_server() && !has_room {
            return Err(Problem::NeedsServer);
        }
        match command {
            Command::Quit => self.quit(),
            Command::Bot => self.become_bot(),
            Command::Resume(code) => self.resume(required(code, "resume CODE")?)?,
            _ if self.wait == Wait::Door => return Err(Problem::NotNow(ROOM_CLOSED)),
            Command::Help => self.say(&Message::Info(Info::Help { has_room })),
            Command::Rules => self.say(&Message::Info(Info::Rules { game: self.game_in_view() })),
            Command::Play(game) => self.guest.start(game.parse()?)?,
            Command::Again => self.again()?,
            Command::Hint => self.hint()?,
            Command::Undo => self.guest.undo()?,
            Command::Review => self.review()?,
            Command::Resign => {
                self.live_game().map(drop).and_then(|()| Ok(self.guest.resign()?))?
            }
            Command::Name(real_name) => self.name_self(real_name)?,
            Command::Match(game) => self.guest.seek_match(optional_game(game)?)?,
            Command::Challenge(words) => {
                let (rival, game) =
                    split_word(required(words, "challenge NAME, or challenge NAME GAME")?);
                self.guest.challenge(rival, optional_game(game)?)?;
            }
            Command::Accept(from) => self.guest.accept(from)?,
            Command::Decline(from) => {
                self.say(&Message::Info(Info::Declined { name: self.guest.decline(from)? }))
            }
            Command::Cancel => self.cancel()?,
            Command::Computer => self.play_computer()?,
            Command::Who(page) => {
                let page = if page.is_empty() { Some(1) } else { read_count(page) };
                let page = page.ok_or(Problem::MissingArgument("who, or who PAGE"))?;
                self.say(&Message::Who(self.guest.room.roll(page.into())));
            }
            Command::Watch(name) => self.guest.watch(required(name, "watch NAME")?)?,
            Command::Scores => {
                self.say(&Message::Scores(self.guest.room.scores(&self.guest.player)))
            }
        }
        Ok(())
    }

    pub(super) fn resume(&mut self, code: &str) -> Result<(), Problem> {
        self.guest.resume(code)?;
        (self.stage, self.aside, self.watch) = (Stage::Returning, None, None);
        self.greet(true);
        Ok(())
    }

    fn become_bot(&mut self) {
        self.screen.switch_to_json();
        self.guest.set_bot(true);
        // What was said in text is lost on a program, so a pause is announced again.
        (self.pile, self.paused) = (None, false);
        self.greet(false);
        self.restate();
    }

    /// The game that the player's last screen was about.
    fn game_in_view(&self) -> Spec {
        let watched = self.watch.as_ref().and_then(|watch| watch.game());
        watched.or_else(|| self.guest.player.game_on_offer()).unwrap_or_else(|| match &self.stage {
            Stage::Seated(follower) => *follower.seat.table.setup.as_seen_by(follower.seat.side),
            Stage::Sizing(game) => *game,
            _ => self.guest.player.next_game(),
        })
    }

    fn live_game(&self) -> Result<&Follower, Problem> {
        match (&self.aside, &self.stage) {
            (None, Stage::Seated(follower)) if !follower.cursor.ended => Ok(follower),
            _ => Err(Problem::NotNow("You are not in a game just now.")),
        }
    }

    fn again(&self) -> Result<(), Problem> {
        match &self.stage {
            Stage::Seated(Follower { seat, cursor, .. })
                if !cursor.ended && !seat.table.is_match() =>
            {
                Err(Problem::NotNow("Your game is not over. Finish it, or type resign."))
            }
            _ => Ok(self.guest.again()?),
        }
    }

    fn play_computer(&self) -> Result<(), Problem> {
        let player = &self.guest.player;
        match (player.game_on_offer(), self.live_game()) {
            (None, Ok(follower)) if !follower.seat.table.is_match() => {
                Err(Problem::NotNow("You are playing me already."))
            }
            (offered, _) => {
                Ok(self.guest.start_instead(offered.unwrap_or_else(|| player.next_game()))?)
            }
        }
    }

    fn cancel(&mut self) -> Result<(), Problem> {
        let aside =
            self.aside.as_ref().ok_or(Problem::NotNow("You are not waiting or watching."))?;
        if self.guest.cancel(aside) {
            self.say(&Message::Info(Info::Cancelled));
        }
        Ok(())
    }

    fn hint(&mut self) -> Result<(), Problem> {
        if self.live_game()?.seat.table.is_match() {
            return Err(Refusal::InMatch.into());
        }
        let (true, Stage::Seated(follower)) = (self.guest.room.hints(), &self.stage) else {
            return Err(Problem::HintsOff);
        };
        self.guest.mark_assisted(&follower.seat.table);
        let hint = Hint::new(follower.seat.table.setup.rules(), follower.cursor.piles);
        follower.tell(&self.guest.room, &mut self.screen, Event::Hint(hint));
        // The hint may name another pile than the one just chosen.
        self.pile = None;
        Ok(())
    }

    fn review(&mut self) -> Result<(), Problem> {
        match &self.stage {
            Stage::Seated(follower) if follower.cursor.ended => {
                let (room, game) = (&self.guest.room, follower.seat.table.game());
                follower.tell(
                    room,
                    &mut self.screen,
                    Event::Review(Review::new(&game, &follower.view(room))),
                );
                Ok(())
            }
            _ => Err(Problem::NotNow("A review comes after a game. Finish one first.")),
        }
    }

    fn name_self(&mut self, real_name: &str) -> Result<(), Problem> {
        self.guest.set_real_name(real_name)?;
        let (who, public) = (self.guest.player.in_full(), self.guest.room.shows_names());
        self.say(&Message::Info(Info::Name { who, public }));
        Ok(())
    }
}

fn required<'a>(argument: &'a str, usage: &'static str) -> Result<&'a str, Problem> {
    if argument.is_empty() { Err(Problem::MissingArgument(usage)) } else { Ok(argument) }
}

fn optional_game(typed: &str) -> Result<Option<Spec>, Problem> {
    Ok((!typed.is_empty()).then(|| typed.parse()).transpose()?)
}
