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

    /// Updates the board whenever the machine's own address changes. It never returns.
    pub async fn follow(self, hub: &Hub) {
        if !self.can_change() {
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

    /// Whether the addresses are worked out from the machine's own, and not given in the settings.
    fn can_change(&self) -> bool {
        let is_on_every_address = |listener: SocketAddr| listener.ip().is_unspecified();
        let is_given = self.public_host.is_some() || self.public_url.is_some();
        !is_given && (is_on_every_address(self.game) || self.web.is_some_and(is_on_every_address))
    }

    fn host_of(&self, listener: SocketAddr) -> String {
        if let Some(host) = &self.public_host {
            return host.clone();
        }
        if !listener.ip().is_unspecified() {
            return listener.ip().to_string();
        }
        if let Some(url) = &self.public_url {
            return url.host().to_owned();
        }
        match network_address(listener.is_ipv6()) {
            Some(address) => address.to_string(),
            None => local_host(listener),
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

/// The pages' URL for this machine itself.
pub fn local_url(web: SocketAddr) -> String {
    url(&local_host(web), web.port())
}

fn local_host(listener: SocketAddr) -> String {
    if listener.ip().is_unspecified() { "localhost".to_owned() } else { listener.ip().to_string() }
}

fn url(host: &str, port: u16) -> String {
    format!("http://{}:{port}", with_brackets(host))
}
