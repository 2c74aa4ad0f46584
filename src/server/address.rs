//! Works out the addresses that students are told to connect to.

use super::network_address::network_address;
use crate::board::Join;
use crate::config::{PublicUrl, Settings, with_brackets};
use crate::hub::Hub;
use crate::record::RoomAddresses;
use std::net::SocketAddr;
use std::time::Duration;
use tracing::info;

/// A laptop may join the wifi after nimd has started, or move to another network.
const LOOK_EVERY: Duration = Duration::from_secs(3);

#[derive(Clone)]
pub struct Addresses {
    game: SocketAddr,
    web: Option<SocketAddr>,
    public_host: Option<String>,
    public_url: Option<PublicUrl>,
}

impl Addresses {
    pub fn new(settings: &Settings, game: SocketAddr, web: Option<SocketAddr>) -> Self {
        let public_host = settings.public_host.as_ref().map(|host| host.0.clone());
        Self { game, web, public_host, public_url: settings.public_url.clone() }
    }

    /// The `nc` line and the URL for others on the network. Without pages, the URL is empty.
    pub fn join(&self) -> Join {
        let url = match (self.web, &self.public_url) {
            (None, _) => String::new(),
            (Some(_), Some(public_url)) => public_url.base(),
            (Some(web), None) => url(&self.host_of(web), web.port()),
        };
        let nc = format!("nc {} {}", self.host_of(self.game), self.game.port());
        Join { nc, url }
    }

    /// The pages' URL for this machine itself, which keeps the teacher's token off the network.
    pub fn local_url(&self) -> Option<String> {
        self.web.map(|web| url(&local_host(web), web.port()))
    }

    /// Updates the board whenever the machine's own address changes. It never returns.
    pub async fn follow(self, hub: &Hub) {
        let can_change = self.public_host.is_none()
            && self.public_url.is_none()
            && self.web.iter().chain([&self.game]).any(|listener| listener.ip().is_unspecified());
        if !can_change {
            return std::future::pending().await;
        }
        loop {
            tokio::time::sleep(LOOK_EVERY).await;
            let addresses = self.clone();
            if let Ok(found) = tokio::task::spawn_blocking(move || addresses.join()).await
                && found != hub.projector.join()
            {
                let or = if found.url.is_empty() { "" } else { ", or " };
                info!("this machine's address has changed; to play: {}{or}{}", found.nc, found.url);
                publish(found, hub);
            }
        }
    }

    fn host_of(&self, listener: SocketAddr) -> String {
        match (&self.public_host, &self.public_url) {
            (Some(host), _) => host.clone(),
            _ if !listener.ip().is_unspecified() => local_host(listener),
            (None, Some(url)) => url.host().to_owned(),
            (None, None) => network_address(listener.is_ipv6())
                .map_or_else(|| local_host(listener), |address| address.to_string()),
        }
    }
}

/// Puts the addresses on the board, and in a named room's records for its slips.
pub fn publish(join: Join, hub: &Hub) {
    if let Some(recorder) = &hub.recorder
        && recorder.room.is_some()
    {
        recorder.keep_addresses(RoomAddresses { nc: join.nc.clone(), url: join.home() });
    }
    hub.projector.set_join(join);
}

fn local_host(listener: SocketAddr) -> String {
    if listener.ip().is_unspecified() { "localhost".to_owned() } else { listener.ip().to_string() }
}

fn url(host: &str, port: u16) -> String {
    format!("http://{}:{port}", with_brackets(host))
}
