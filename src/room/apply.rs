//! Sends each action to its rule. A refused action changes nothing but the time.

use super::action::{PlayerAction, ServerAction, TeacherAction};
use super::activities::{self, learner, pair_up, practice, removal, sign_in, tournament};
use super::change::Change;
use super::data::live_game::Reason;
use super::data::name::Name;
use super::data::notice::Dismissal;
use super::data::player::Presence;
use super::data::practice::Course;
use super::data::time::Now;
use super::effects::{Effects, Receipt};
use super::refusal::{NotNow, Refusal, TeacherError};
use super::rules::{lesson, lobby, people, play, presence, restart, time_limits};
use super::state::Room;
use std::convert::Infallible;

pub trait Action {
    type Refusal;

    fn carry_out(self, change: &mut Change<'_>) -> Result<Receipt, Self::Refusal>;
}

impl Room {
    pub fn apply<A: Action>(&mut self, now: Now, action: A) -> Result<Effects, A::Refusal> {
        let mut change = Change::begin(self, now);
        let receipt = action.carry_out(&mut change)?;
        activities::settle(&mut change);
        Ok(change.end(receipt))
    }
}

fn check_allowed(room: &Room, name: Name, action: PlayerAction<'_>) -> Result<(), Refusal> {
    match room.players.get(name).map(|player| player.presence) {
        Some(Presence::Here) => {}
        Some(Presence::AtDoor) if action.is_allowed_at_door() => return Ok(()),
        Some(Presence::AtDoor) => return Err(Refusal::NotNow(NotNow::RoomClosed)),
        _ => return Err(Refusal::Closing),
    }
    if room.is_paused() && !action.is_allowed_in_pause() {
        return Err(Refusal::Paused);
    }
    let is_allowed_in_match = match action {
        PlayerAction::Resume(code) => sign_in::is_allowed_in_match(room, name, code),
        _ => action.is_allowed_in_match(),
    };
    if !is_allowed_in_match && room.open_match_of(name).is_some() {
        return Err(Refusal::InMatch);
    }
    Ok(())
}

impl Action for (Name, PlayerAction<'_>) {
    type Refusal = Refusal;

    fn carry_out(self, change: &mut Change<'_>) -> Result<Receipt, Refusal> {
        use PlayerAction as Do;
        let (name, action) = self;
        check_allowed(change, name, action)?;
        match action {
            Do::Typed => activities::note_typing(change, name),
            Do::Start(game) => play::start(change, name, game)?,
            Do::Answer(setup, location_id) => {
                let has_begun = activities::answer(change, name, setup, location_id);
                return Ok(Receipt::Count(has_begun.into()));
            }
            Do::Again => activities::again(change, name)?,
            Do::Computer => activities::play_computer(change, name)?,
            Do::Move(id, attempt) => play::make_move(change, name, id, attempt)?,
            Do::MoveAndAnswer(id, attempt) => {
                play::make_move(change, name, id, attempt)?;
                activities::let_computer_move(change, name, id);
            }
            Do::LetComputerMove(id) => activities::let_computer_move(change, name, id),
            Do::Practise(skill) => practice::start(change, name, skill)?,
            Do::Hint => activities::take_hint(change, name)?,
            Do::IllegalMove => tournament::count_illegal_move(change, name),
            Do::Undo => play::undo(change, name)?,
            Do::Resign => play::resign(change, name)?,
            Do::SeekMatch(game) => lobby::seek_match(change, name, game)?,
            Do::Challenge(rival, game) => lobby::challenge(change, name, rival, game)?,
            Do::Accept(from) => lobby::accept(change, name, from)?,
            Do::Decline(from) => return lobby::decline(change, name, from).map(Receipt::Player),
            Do::Watch(watched) => lobby::watch(change, name, watched)?,
            Do::WatchClass(is_watching) => lobby::watch_class(change, name, is_watching),
            Do::Cancel => lobby::cancel(change, name)?,
            Do::SitOut(sits_out) => tournament::sit_out(change, name, sits_out)?,
            Do::GiveName(typed) => people::give_name(change, name, typed)?,
            Do::BecomeBot => presence::become_bot(change, name),
            Do::Resume(code) => sign_in::resume(change, name, code)?,
            Do::Quit => presence::leave(change, name, Reason::Quit, None),
            Do::Drop => presence::drop_player(change, name),
        }
        Ok(Receipt::Done)
    }
}

impl Action for TeacherAction {
    type Refusal = TeacherError;

    fn carry_out(self, change: &mut Change<'_>) -> Result<Receipt, TeacherError> {
        let moves_class_on = self.moves_class_on();
        let mut receipt = Receipt::Done;
        match self {
            Self::Switch(switches) => {
                lesson::change_switches(change, switches);
                if switches.reveal == Some(true) {
                    tournament::clear_podium(change);
                }
            }
            Self::SetGame { game, when, lock } => lesson::set_game(change, game, when, lock)?,
            Self::SetPractice { skill, lock } => practice::assign(change, Course { skill }, lock)?,
            Self::PairUp(game) => receipt = pair_up::pair_up(change, game)?,
            Self::StartTournament(terms) => tournament::start(change, terms)?,
            Self::NextRound => tournament::next_round(change)?,
            Self::EndTournament => tournament::end(change)?,
            Self::ShowPodium => tournament::show_podium(change)?,
            Self::ForgetLearning => learner::forget_all(change),
            Self::Announce(text) => lesson::announce(change, &text)?,
            Self::ResetScores => lesson::reset_scores(change),
            Self::NewLesson => {
                lesson::begin_new_lesson(change)?;
                learner::forget_all(change);
            }
            Self::ShowReplay(id, step) => lesson::show_replay(change, id, step)?,
            Self::EndReplay => lesson::set_replay(change, None),
            Self::Rename(name, real_name) => people::rename(change, name, &real_name)?,
            Self::Remove(name) => removal::remove(change, name)?,
            Self::RemoveSilent => receipt = Receipt::Count(removal::remove_silent(change)),
            Self::ClearGuests(within) => {
                receipt = Receipt::Count(removal::clear_guests(change, within))
            }
            Self::Enrol(list) => receipt = Receipt::Count(people::enrol(change, list)?),
            Self::ReplaceCode(name, code) => people::replace_code(change, name, code)?,
            Self::DeleteStudent(name) => removal::delete_student(change, name)?,
            Self::Merge { guest, student } => sign_in::merge(change, guest, student)?,
        }
        if moves_class_on {
            tournament::put_away(change);
        }
        Ok(receipt)
    }
}

impl Action for ServerAction {
    type Refusal = Infallible;

    fn carry_out(self, change: &mut Change<'_>) -> Result<Receipt, Infallible> {
        match self {
            Self::Arrive(code) => return Ok(Receipt::Player(presence::arrive(change, code))),
            Self::TurnAway => {
                if let Some(&(_, name)) = change.players.at_door.first() {
                    presence::leave(change, name, Reason::Dropped, Some(Dismissal::TurnedAway));
                    return Ok(Receipt::Player(name));
                }
            }
            Self::Wait => {}
            Self::Tick => {
                time_limits::check_match_clocks(change);
                lobby::tick(change);
                time_limits::expire_dropped(change);
                tournament::tick(change);
            }
            Self::RecordsBehind(is_behind) => change.counters_mut().records_behind = is_behind,
            Self::Stop => restart::stop(change),
            Self::Restart(defaults) => {
                restart::start_again(change, defaults);
                tournament::restart(change);
            }
        }
        Ok(Receipt::Done)
    }
}
